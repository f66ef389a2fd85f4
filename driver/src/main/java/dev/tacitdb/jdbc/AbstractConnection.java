package dev.tacitdb.jdbc;

import dev.tacitdb.jdbc.escape.Escapes;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.MemoryArray;
import dev.tacitdb.jdbc.value.MemoryBlob;
import dev.tacitdb.jdbc.value.MemoryClob;
import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.protocol.SqlState;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The parts of a connection that need no session. */
abstract class AbstractConnection extends StatementFactory {
  private final Properties clientInfo = new Properties();

  @Override
  public String nativeSQL(String sql) throws SQLException {
    open();
    return Escapes.translate(sql);
  }

  @Override
  public int getTransactionIsolation() {
    return TRANSACTION_SERIALIZABLE;
  }

  /** JDBC lets a driver give a stricter level than was asked for. */
  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    Unsupported.unless(level != TRANSACTION_NONE, "running without transactions");
    Bounds.oneOf(
        "isolation level",
        level,
        TRANSACTION_READ_UNCOMMITTED,
        TRANSACTION_READ_COMMITTED,
        TRANSACTION_REPEATABLE_READ,
        TRANSACTION_SERIALIZABLE);
  }

  @Override
  public @Nullable String getCatalog() {
    return null;
  }

  /** JDBC has a driver without catalogs ignore this. */
  @Override
  public void setCatalog(String catalog) {}

  @Override
  public String getSchema() {
    return Product.SCHEMA;
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    if (schema != null && !schema.equals(Product.SCHEMA)) {
      throw SqlState.INVALID_SCHEMA_NAME.exception("The only schema is " + Product.SCHEMA);
    }
  }

  @Override
  public Properties getClientInfo() {
    return (Properties) clientInfo.clone();
  }

  @Override
  public @Nullable String getClientInfo(String name) {
    return clientInfo.getProperty(name);
  }

  /** Client information stays in the driver. */
  @Override
  public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
    Properties changed = getClientInfo();
    changed.compute(name, (key, old) -> value);
    setClientInfo(changed);
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    try {
      open().nameApplication(properties.getProperty("ApplicationName", ""));
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
    clientInfo.clear();
    clientInfo.putAll(properties);
  }

  @Override
  public Map<String, Class<?>> getTypeMap() {
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
    Unsupported.unless(types.isEmpty(), "type maps");
  }

  @Override
  public Clob createClob() {
    return new MemoryClob();
  }

  @Override
  public Blob createBlob() {
    return new MemoryBlob();
  }

  @Override
  public NClob createNClob() {
    return new MemoryClob();
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw Unsupported.feature("XML");
  }

  @Override
  public @Nullable Array createArrayOf(String type, Object @Nullable [] elements)
      throws SQLException {
    return elements == null ? null : new MemoryArray(type, elements);
  }

  @Override
  public Struct createStruct(String type, Object[] attributes) throws SQLException {
    throw Unsupported.feature("structured types");
  }
}
