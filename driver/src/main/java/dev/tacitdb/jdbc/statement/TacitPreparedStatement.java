package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.result.TacitResultSetMetaData;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is parsed once. It is planned when it runs, from its arguments' types. */
public final class TacitPreparedStatement extends ParameterSetters {
  private static final Object UNSET = new Object();

  private final ParsedStatement statement;
  private final @Nullable Object[] arguments;
  private final List<List<@Nullable Object>> batch = new ArrayList<>();

  public TacitPreparedStatement(Connection connection, DatabaseSession session, String sql)
      throws SQLException {
    super(connection, session);
    statement = session.parse(sql);
    arguments = new Object[statement.parameterCount()];
    clearParameters();
  }

  @Override
  public boolean execute() throws SQLException {
    return run(invocation(boundArguments()));
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(invocation(boundArguments()));
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(invocation(boundArguments()));
  }

  @Override
  public int executeUpdate() throws SQLException {
    return saturated(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    batch.add(boundArguments());
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    try {
      return runBatch(batch.size(), this::sendBatch);
    } finally {
      batch.clear();
    }
  }

  @Override
  public void clearParameters() {
    Arrays.fill(arguments, UNSET);
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return statement.isQuery()
        ? new TacitResultSetMetaData(session.describe(statement).columns())
        : null;
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new TacitParameterMetaData(session.describe(statement).parameters());
  }

  @Override
  void bind(int position, @Nullable Object value) throws SQLException {
    checkOpen();
    arguments[Bounds.index("parameter", position, arguments.length)] = value;
  }

  private long[] sendBatch() throws SQLException {
    checkNoQuery(statement);
    if (!statement.isSetOriented()) {
      return session.executeAll(batch.stream().map(this::invocation).toList());
    }
    session.executeSet(statement, batch);
    return repeat(statement.valuesRowCount(), batch.size());
  }

  private DatabaseSession.Invocation invocation(List<@Nullable Object> values) {
    return new DatabaseSession.Invocation(statement, values);
  }

  private List<@Nullable Object> boundArguments() throws SQLException {
    checkOpen();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] == UNSET) {
        throw SqlState.INVALID_PARAMETER_VALUE.exception(
            "Parameter " + (i + 1) + " has no value. Set it");
      }
    }
    return Arrays.asList(arguments.clone());
  }
}
