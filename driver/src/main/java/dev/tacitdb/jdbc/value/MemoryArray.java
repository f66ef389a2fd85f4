package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.protocol.SqlState;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What createArrayOf gives. As with any argument, each item has the type of its Java class. */
public final class MemoryArray implements Array {
  private final JdbcType type;
  private final Object[] items;

  public MemoryArray(String typeName, Object[] items) throws SQLException {
    try {
      this.type = JdbcType.of(new TypeName(typeName.toLowerCase(Locale.ROOT), List.of()).resolve());
    } catch (Refusal refusal) {
      throw refusal.toSqlException();
    }
    this.items = items.clone();
  }

  @Override
  public String getBaseTypeName() {
    return type.name();
  }

  @Override
  public int getBaseType() {
    return type.code();
  }

  @Override
  public Object getArray() {
    return items.clone();
  }

  @Override
  public Object getArray(@Nullable Map<String, Class<?>> types) throws SQLException {
    return getArray(1, items.length, types);
  }

  @Override
  public Object getArray(long first, int count) throws SQLException {
    if (first < 1 || count < 0 || first - 1 > items.length - count) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception(
          "The array has only the items 1 to " + items.length);
    }
    return Arrays.copyOfRange(items, (int) first - 1, (int) first - 1 + count);
  }

  @Override
  public Object getArray(long first, int count, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    Unsupported.unless(types == null || types.isEmpty(), "type maps");
    return getArray(first, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    throw Unsupported.feature("an array as a result set");
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
    throw Unsupported.feature("an array as a result set");
  }

  @Override
  public ResultSet getResultSet(long first, int count) throws SQLException {
    throw Unsupported.feature("an array as a result set");
  }

  @Override
  public ResultSet getResultSet(long first, int count, Map<String, Class<?>> types)
      throws SQLException {
    throw Unsupported.feature("an array as a result set");
  }

  @Override
  public void free() {}
}
