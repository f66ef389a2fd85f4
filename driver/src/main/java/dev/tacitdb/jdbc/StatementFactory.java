package dev.tacitdb.jdbc;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.result.CursorKind;
import dev.tacitdb.jdbc.statement.KeyColumns;
import dev.tacitdb.jdbc.statement.TacitPreparedStatement;
import dev.tacitdb.jdbc.statement.TacitStatement;
import dev.tacitdb.jdbc.value.SelfWrapper;
import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.jdbc.value.Warnings;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The part of a connection that makes statements. */
abstract class StatementFactory implements Connection, SelfWrapper {
  private static final String WARNING_STATE = "01000";

  private final Warnings warnings = new Warnings();
  private volatile int defaultHoldability = ResultSet.HOLD_CURSORS_OVER_COMMIT;

  /** Throws if the connection is closed. */
  abstract DatabaseSession open() throws SQLException;

  @Override
  public Statement createStatement() throws SQLException {
    return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return createStatement(type, concurrency, defaultHoldability);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return new TacitStatement(this, open(), cursorKind(type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepare(sql, KeyColumns.NONE);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql, type, concurrency, defaultHoldability);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return new TacitPreparedStatement(
        this, open(), sql, cursorKind(type, concurrency, holdability), KeyColumns.NONE);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepare(sql, KeyColumns.of(generatedKeys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] positions) throws SQLException {
    return prepare(sql, KeyColumns.of(positions));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] names) throws SQLException {
    return prepare(sql, KeyColumns.of(names));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    throw Unsupported.feature("stored procedures");
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return prepareCall(sql);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareCall(sql);
  }

  @Override
  public int getHoldability() throws SQLException {
    open();
    return defaultHoldability;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    open();
    defaultHoldability = CursorKind.checkHoldability(holdability);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    open();
    return warnings.first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    open();
    warnings.clear();
  }

  private PreparedStatement prepare(String sql, KeyColumns keys) throws SQLException {
    CursorKind kind =
        CursorKind.of(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, defaultHoldability);
    return new TacitPreparedStatement(this, open(), sql, kind, keys);
  }

  private CursorKind cursorKind(int type, int concurrency, int holdability) throws SQLException {
    CursorKind kind = CursorKind.of(type, concurrency, holdability);
    // Once, or a connection whose warnings nobody clears would gather them for ever.
    if (kind.type() != type && warnings.first() == null) {
      warnings.add(
          new SQLWarning(
              "A result set never shows later changes, so it is TYPE_SCROLL_INSENSITIVE",
              WARNING_STATE));
    }
    return kind;
  }
}
