package dev.tacitdb.jdbc.statement;

import com.google.common.primitives.Ints;
import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.driver.session.Work;
import dev.tacitdb.jdbc.escape.Escapes;
import dev.tacitdb.jdbc.result.CursorKind;
import dev.tacitdb.jdbc.result.TacitResultSetMetaData;
import dev.tacitdb.jdbc.value.ArrayArgument;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL that is parsed once. It is planned when it runs, from its arguments' types. */
public final class TacitPreparedStatement extends ParameterSetters {
  private static final Object UNSET = new Object();

  private final List<Executable> statements = new ArrayList<>();
  private final @Nullable Object[] arguments;
  private final List<List<@Nullable Object>> batch = new ArrayList<>();

  /** Kept until the next run, since Spring asks for it again for each NULL of a batch. */
  private @Nullable ParameterMetaData parameters;

  public TacitPreparedStatement(
      Connection connection, DatabaseSession session, String sql, CursorKind kind, KeyColumns keys)
      throws SQLException {
    super(connection, session);
    cursorKind = kind;
    setPoolable(true);
    for (String text : Executable.split(sql)) {
      statements.add(new Executable(session, Escapes.translate(text), keys));
    }
    arguments =
        new Object[statements.stream().mapToInt(each -> each.statement().parameterCount()).sum()];
    clearParameters();
  }

  @Override
  public boolean execute() throws SQLException {
    return run(script(boundArguments()));
  }

  @Override
  boolean execute(String sql, KeyColumns keys) throws SQLException {
    return execute(sql);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(script(boundArguments()));
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(script(boundArguments()));
  }

  @Override
  long executeLargeUpdate(String sql, KeyColumns keys) throws SQLException {
    return executeLargeUpdate(sql);
  }

  @Override
  public int executeUpdate() throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate());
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
    parameters = null;
    try {
      return statements.size() == 1 && statements.get(0).statement().isSetOriented()
          ? runSet(statements.get(0), batch)
          : runEach(batch.stream().<Work<Script>>map(values -> () -> script(values)).toList());
    } finally {
      batch.clear();
    }
  }

  @Override
  public void clearParameters() {
    Arrays.fill(arguments, UNSET);
  }

  /** It comes too late, as JDBC says: the SQL has been parsed. */
  @Override
  public void setEscapeProcessing(boolean on) throws SQLException {
    checkOpen();
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    Executable first = statements.get(0);
    List<ResultColumn> columns =
        first.givesResultSet() ? session.describe(first.statement()).columns() : List.of();
    return columns.isEmpty() ? null : new TacitResultSetMetaData(columns, session);
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    if (parameters == null) {
      var types = new ArrayList<SqlType>();
      for (Executable each : statements) {
        types.addAll(session.describe(each.statement()).parameters());
      }
      parameters = new TacitParameterMetaData(types);
    }
    return parameters;
  }

  @Override
  void bind(int position, @Nullable Object value) throws SQLException {
    checkOpen();
    int index = Bounds.index("parameter", position, arguments.length);
    Unsupported.unless(
        !(value instanceof ArrayArgument) || takesArray(index),
        "an array other than in ANY (?) or ALL (?)");
    arguments[index] = value;
  }

  private boolean takesArray(int index) {
    int within = index;
    for (Executable each : statements) {
      if (within < each.statement().parameterCount()) {
        return each.takesArray(within);
      }
      within -= each.statement().parameterCount();
    }
    return false;
  }

  /** The question marks are numbered through all the statements. */
  private Script script(List<@Nullable Object> values) {
    parameters = null;
    var parts = new ArrayList<Work<Part>>();
    int taken = 0;
    for (Executable each : statements) {
      int count = each.statement().parameterCount();
      List<@Nullable Object> own = values.subList(taken, taken + count);
      parts.add(() -> each.with(own));
      taken += count;
    }
    return new Script(parts);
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
