package dev.tacitdb.planner.syntax;

import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A place in the text of a view, a check or a default. A literal there means what it did when it
 * was written, whoever reads it.
 */
public final class StoredPlace extends SqlParserPos {
  private static final long serialVersionUID = 1;

  private final ZonedDateTime written;

  private StoredPlace(SqlParserPos place, ZonedDateTime written) {
    super(place.getLineNum(), place.getColumnNum(), place.getEndLineNum(), place.getEndColumnNum());
    this.written = written;
  }

  /** In the zone of the session that wrote it. */
  public ZonedDateTime written() {
    return written;
  }

  /**
   * Gives one to each string of a tree that could be a time. A tree can be deeper than the stack.
   */
  static void markStrings(SqlNode tree, ZonedDateTime written) {
    Deque<SqlNode> waiting = new ArrayDeque<>(List.of(tree));
    while (!waiting.isEmpty()) {
      SqlNode node = waiting.remove();
      List<SqlNode> parts =
          node instanceof SqlCall call
              ? call.getOperandList()
              : node instanceof SqlNodeList list ? list : List.of();
      for (int i = 0; i < parts.size(); i++) {
        if (parts.get(i) instanceof SqlCharStringLiteral text) {
          replace(node, i, text.clone(new StoredPlace(text.getParserPosition(), written)));
        } else if (parts.get(i) != null) {
          waiting.add(parts.get(i));
        }
      }
    }
  }

  /** A string that is a whole clause is a condition or a count, and stays as it is. */
  private static void replace(SqlNode parent, int index, SqlNode part) {
    if (parent instanceof SqlNodeList list) {
      list.set(index, part);
    } else if (parent instanceof SqlBasicCall || parent instanceof SqlCase) {
      ((SqlCall) parent).setOperand(index, part);
    }
  }
}
