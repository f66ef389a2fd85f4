package dev.tacitdb.driver.session;

import dev.tacitdb.planner.settings.Settings;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Request;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A transaction's savepoints, oldest first. The engine knows them by depth, and not by name. */
final class Savepoints {
  /** What the driver itself puts back. */
  record Mark(String name, Settings.State settings, boolean readOnly) {}

  private final List<Mark> marks = new ArrayList<>();

  int nextDepth() throws SQLException {
    if (marks.size() == Request.Savepoint.MAX_DEPTH) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.exception(
          "A transaction can hold %d savepoints. Release some".formatted(marks.size()));
    }
    return marks.size();
  }

  void add(Mark mark) {
    marks.add(mark);
  }

  Mark at(int depth) {
    return marks.get(depth);
  }

  /** Of the newest that has the name. */
  int depthOf(String name) throws SQLException {
    for (int depth = marks.size() - 1; depth >= 0; depth--) {
      if (marks.get(depth).name().equals(name)) {
        return depth;
      }
    }
    throw SqlState.INVALID_SAVEPOINT_SPECIFICATION.exception(
        "The transaction has no such savepoint. It may have been released or rolled past");
  }

  void keep(int count) {
    marks.subList(count, marks.size()).clear();
  }
}
