package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.driver.session.Work;
import dev.tacitdb.jdbc.escape.Escapes;
import dev.tacitdb.jdbc.result.CursorKind;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs SQL text. Its literals are as secret as a prepared statement's parameters. */
public final class TacitStatement extends AbstractStatement {
  private final List<Work<Script>> batch = new ArrayList<>();
  private boolean escapes = true;

  public TacitStatement(Connection connection, DatabaseSession session, CursorKind kind) {
    super(connection, session);
    cursorKind = kind;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return execute(sql, KeyColumns.NONE);
  }

  @Override
  boolean execute(String sql, KeyColumns keys) throws SQLException {
    return run(script(sql, keys));
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(script(sql, KeyColumns.NONE));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return executeLargeUpdate(sql, KeyColumns.NONE);
  }

  @Override
  long executeLargeUpdate(String sql, KeyColumns keys) throws SQLException {
    return update(script(sql, keys));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(() -> script(sql, KeyColumns.NONE));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return runEach(batch);
    } finally {
      batch.clear();
    }
  }

  @Override
  public void setEscapeProcessing(boolean on) throws SQLException {
    checkOpen();
    escapes = on;
  }

  private Script script(String sql, KeyColumns keys) throws SQLException {
    checkOpen();
    return new Script(
        Executable.split(sql).stream().<Work<Part>>map(text -> () -> parse(text, keys)).toList());
  }

  private Part parse(String sql, KeyColumns keys) throws SQLException {
    var executable = new Executable(session, escapes ? Escapes.translate(sql) : sql, keys);
    if (executable.statement().parameterCount() > 0) {
      throw SqlState.SYNTAX_ERROR.exception("The statement has parameters. Use prepareStatement");
    }
    return new Part(executable, List.of());
  }
}
