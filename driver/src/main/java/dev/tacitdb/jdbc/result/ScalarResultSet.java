package dev.tacitdb.jdbc.result;

import dev.tacitdb.jdbc.value.Unsupported;
import java.io.InputStream;
import java.net.URL;
import java.sql.Array;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** Refuses the getters of the types that Tacit does not have. */
abstract class ScalarResultSet extends LabelledResultSet {
  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw Unsupported.feature("getUnicodeStream");
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(String label) throws SQLException {
    throw Unsupported.feature("getUnicodeStream");
  }

  @Override
  public Array getArray(int column) throws SQLException {
    throw Unsupported.feature("getArray");
  }

  @Override
  public Array getArray(String label) throws SQLException {
    throw Unsupported.feature("getArray");
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw Unsupported.feature("getRef");
  }

  @Override
  public Ref getRef(String label) throws SQLException {
    throw Unsupported.feature("getRef");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw Unsupported.feature("getRowId");
  }

  @Override
  public RowId getRowId(String label) throws SQLException {
    throw Unsupported.feature("getRowId");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw Unsupported.feature("getSQLXML");
  }

  @Override
  public SQLXML getSQLXML(String label) throws SQLException {
    throw Unsupported.feature("getSQLXML");
  }

  @Override
  public URL getURL(int column) throws SQLException {
    throw Unsupported.feature("getURL");
  }

  @Override
  public URL getURL(String label) throws SQLException {
    throw Unsupported.feature("getURL");
  }
}
