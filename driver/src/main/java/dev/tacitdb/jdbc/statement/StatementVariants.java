package dev.tacitdb.jdbc.statement;

import com.google.common.primitives.Ints;
import dev.tacitdb.jdbc.value.SelfWrapper;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/** The variants of a statement's methods that add nothing of their own. */
abstract class StatementVariants implements Statement, SelfWrapper {
  abstract boolean execute(String sql, KeyColumns keys) throws SQLException;

  abstract long executeLargeUpdate(String sql, KeyColumns keys) throws SQLException;

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql));
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return Ints.saturatedCast(getLargeUpdateCount());
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(Ints::saturatedCast).toArray();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return execute(sql, KeyColumns.of(generatedKeys));
  }

  @Override
  public boolean execute(String sql, int[] positions) throws SQLException {
    return execute(sql, KeyColumns.of(positions));
  }

  @Override
  public boolean execute(String sql, String[] names) throws SQLException {
    return execute(sql, KeyColumns.of(names));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, generatedKeys));
  }

  @Override
  public int executeUpdate(String sql, int[] positions) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, positions));
  }

  @Override
  public int executeUpdate(String sql, String[] names) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, names));
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return executeLargeUpdate(sql, KeyColumns.of(generatedKeys));
  }

  @Override
  public long executeLargeUpdate(String sql, int[] positions) throws SQLException {
    return executeLargeUpdate(sql, KeyColumns.of(positions));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] names) throws SQLException {
    return executeLargeUpdate(sql, KeyColumns.of(names));
  }
}
