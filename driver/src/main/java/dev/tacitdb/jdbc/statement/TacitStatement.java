package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs SQL text. Its literals are as secret as a prepared statement's parameters. */
public final class TacitStatement extends AbstractStatement {
  private final List<String> batch = new ArrayList<>();

  public TacitStatement(Connection connection, DatabaseSession session) {
    super(connection, session);
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(parse(sql));
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return query(parse(sql));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return update(parse(sql));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return runBatch(batch.size(), () -> session.executeAll(parseBatch()));
    } finally {
      batch.clear();
    }
  }

  private List<DatabaseSession.Invocation> parseBatch() throws SQLException {
    var invocations = new ArrayList<DatabaseSession.Invocation>();
    for (String sql : batch) {
      DatabaseSession.Invocation invocation = parse(sql);
      checkNoQuery(invocation.statement());
      invocations.add(invocation);
    }
    return invocations;
  }

  private DatabaseSession.Invocation parse(String sql) throws SQLException {
    checkOpen();
    ParsedStatement statement = session.parse(sql);
    if (statement.parameterCount() > 0) {
      throw SqlState.SYNTAX_ERROR.exception("The statement has parameters. Use prepareStatement");
    }
    return new DatabaseSession.Invocation(statement, List.of());
  }
}
