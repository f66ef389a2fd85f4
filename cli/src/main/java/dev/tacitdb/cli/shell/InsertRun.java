package dev.tacitdb.cli.shell;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.cli.console.LengthClass;
import dev.tacitdb.cli.console.TableName;
import dev.tacitdb.jdbc.TacitConnection;
import dev.tacitdb.planner.syntax.Script;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gathers a script's consecutive INSERTs of constants into one statement. One by one, each row of a
 * dump would cost a round trip, a commit and a check of its keys.
 */
final class InsertRun {
  private static final int MAX_BYTES = 4 << 20;

  /** Text is padded to its column's widest value, so one long row makes all of them large. */
  private static final long MAX_PADDED_BYTES = 32 << 20;

  private static final String SAVEPOINT = "tacit_shell_inserts";
  private static final Pattern PLAIN_INSERT =
      Pattern.compile(
          "(?i)(INSERT\\s+INTO\\s++(?<table>(?:\"[^\"]*+\"|[\\w.])++)\\s*+"
              + "(?:\\((?:\"[^\"]*+\"|[\\w\\s,])++\\)\\s*+)?"
              + "(?:OVERRIDING\\s++\\w++\\s++VALUE\\s++)?VALUES\\s*+)"
              + "(?<rows>\\((?:'[^']*+'|[\\d.,()\\s]++|(?:e?[-+]|e)(?=\\d)|null|true|false)*+)"
              + "(ON CONFLICT DO NOTHING\\s*)?");
  private static final Pattern CONSTANT = Pattern.compile("((?:'[^']*+')++)|[^',()\\s]++");

  private record Entry(int line, String rows) {}

  private final Connection connection;
  private final Interruption interruption;
  private final String script;
  private final List<Entry> entries = new ArrayList<>();
  private String table = "";
  private String before = "";
  private String after = "";
  private long bytes;
  private long longest;

  InsertRun(Connection connection, Interruption interruption, String script) {
    this.interruption = interruption;
    this.connection = connection;
    this.script = script;
  }

  /** Takes the statement if it is such an INSERT, to run by the next {@link #flush}. */
  boolean offer(Script.Piece piece) throws ScriptFailure {
    Matcher insert = PLAIN_INSERT.matcher(piece.text());
    if (!piece.complete() || !insert.matches()) {
      return false;
    }
    String rows = insert.group("rows");
    String ending = piece.text().substring(insert.end("rows"));
    long size = paddedBytes(rows);
    if (!insert.group(1).equals(before) || !ending.equals(after) || !hasRoomFor(size)) {
      flush();
      table = TableName.of(insert.group("table"));
      before = insert.group(1);
      after = ending;
    }
    entries.add(new Entry(piece.line(), rows));
    bytes += size;
    longest = Math.max(longest, size);
    return true;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  void flush() throws ScriptFailure {
    if (entries.size() > 1 && mayMerge()) {
      run(entries);
    } else {
      for (Entry entry : entries) {
        run(List.of(entry));
      }
    }
    entries.clear();
    bytes = 0;
    longest = 0;
  }

  private static long paddedBytes(String rows) {
    return CONSTANT
        .matcher(rows)
        .results()
        .map(constant -> constant.group(1))
        .map(text -> text == null ? "" : text.substring(1, text.length() - 1).replace("''", "'"))
        .mapToLong(LengthClass::of)
        .sum();
  }

  private boolean hasRoomFor(long size) {
    return bytes + size <= MAX_BYTES
        && Math.max(longest, size) * entries.size() <= MAX_PADDED_BYTES;
  }

  /** Within one statement a row may refer to a later one, which one by one it may not. */
  private boolean mayMerge() throws ScriptFailure {
    try {
      return connection
          .unwrap(TacitConnection.class)
          .catalog()
          .table(table)
          .filter(
              t ->
                  t.rules().foreignKeys().stream()
                      .noneMatch(key -> key.reference().parent() == t.id()))
          .isPresent();
    } catch (SQLException e) {
      throw new ScriptFailure(script + ":" + entries.get(0).line(), e);
    }
  }

  /** A failure is narrowed by halves, so that all before the failing statement takes effect. */
  private void run(List<Entry> part) throws ScriptFailure {
    String sql = part.stream().map(Entry::rows).collect(joining(",", before, " " + after));
    try (Statement statement = connection.createStatement()) {
      if (part.size() == 1) {
        interruption.execute(statement, sql);
      } else if (!attempt(statement, sql)) {
        run(part.subList(0, part.size() / 2));
        run(part.subList(part.size() / 2, part.size()));
      }
    } catch (SQLException e) {
      int first = part.get(0).line();
      int last = part.get(part.size() - 1).line();
      throw new ScriptFailure(script + ":" + first + (last > first ? "-" + last : ""), e);
    }
  }

  /** False if it failed, and left things as they were. */
  private boolean attempt(Statement statement, String sql) throws SQLException {
    boolean inTransaction = save(statement);
    boolean done = false;
    try {
      interruption.execute(statement, sql);
      done = true;
    } catch (SQLException failure) {
      if (connection.isClosed()
          || SqlState.QUERY_CANCELED.code().equals(failure.getSQLState())
          || (inTransaction && !restore(statement))) {
        throw failure;
      }
    }
    if (inTransaction) {
      statement.execute("RELEASE " + SAVEPOINT);
    }
    return done;
  }

  /** JDBC cannot tell whether the script has said BEGIN, but a savepoint can. */
  private static boolean save(Statement statement) throws SQLException {
    try {
      statement.execute("SAVEPOINT " + SAVEPOINT);
      return true;
    } catch (SQLException e) {
      if (SqlState.NO_ACTIVE_SQL_TRANSACTION.code().equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  private static boolean restore(Statement statement) {
    try {
      statement.execute("ROLLBACK TO " + SAVEPOINT);
      return true;
    } catch (SQLException theFailureEndedTheTransaction) {
      return false;
    }
  }
}
