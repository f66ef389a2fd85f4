package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.protocol.SqlState;
import java.io.InputStream;
import java.net.URL;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** Refuses SQL text, and the setters of the types that Tacit does not have. */
abstract class ScalarParameters extends AbstractStatement implements PreparedStatement {
  ScalarParameters(Connection connection, DatabaseSession session) {
    super(connection, session);
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    throw alreadyPrepared();
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    throw alreadyPrepared();
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    throw alreadyPrepared();
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    throw alreadyPrepared();
  }

  @Override
  public void setRef(int position, Ref value) throws SQLException {
    throw Unsupported.feature("setRef");
  }

  @Override
  public void setRowId(int position, RowId value) throws SQLException {
    throw Unsupported.feature("setRowId");
  }

  @Override
  public void setSQLXML(int position, SQLXML value) throws SQLException {
    throw Unsupported.feature("setSQLXML");
  }

  @Override
  public void setURL(int position, URL value) throws SQLException {
    throw Unsupported.feature("setURL");
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int position, InputStream value, int length) throws SQLException {
    throw Unsupported.feature("setUnicodeStream");
  }

  private static SQLException alreadyPrepared() {
    return SqlState.WRONG_OBJECT_TYPE.exception(
        "A prepared statement takes no other SQL. Use createStatement");
  }
}
