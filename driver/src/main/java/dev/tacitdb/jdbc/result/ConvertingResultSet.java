package dev.tacitdb.jdbc.result;

import static java.util.Objects.requireNonNullElse;

import dev.tacitdb.jdbc.value.Conversions;
import dev.tacitdb.jdbc.value.JdbcType;
import dev.tacitdb.jdbc.value.Unsupported;
import dev.tacitdb.protocol.SqlType;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters, all built on {@link #getObject(int, Class)}. */
abstract class ConvertingResultSet extends StreamResultSet {
  /** Of the class that its type's kind names. It decides what {@link #wasNull} says. */
  abstract @Nullable Object value(int column) throws SQLException;

  abstract SqlType type(int column) throws SQLException;

  /** The session's, when the statement ran. */
  abstract ZoneId sessionZone();

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    return type == Object.class ? type.cast(getObject(column)) : get(column, type, null);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return get(column, JdbcType.of(type(column)).objectClass(), null);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Boolean.class), false);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Byte.class), (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Short.class), (short) 0);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Integer.class), 0);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Long.class), 0L);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Float.class), 0F);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Double.class), 0D);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return getObject(column, String.class);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return getObject(column, BigDecimal.class);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : Conversions.rescale(value, scale);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    return getObject(column, Reader.class);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar zone) throws SQLException {
    return get(column, Date.class, zone);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar zone) throws SQLException {
    return get(column, Timestamp.class, zone);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar zone) throws SQLException {
    return get(column, Time.class, zone);
  }

  @Override
  public @Nullable Object getObject(int column, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    if (types != null && !types.isEmpty()) {
      throw Unsupported.feature("type maps");
    }
    return getObject(column);
  }

  private <T> @Nullable T get(int column, Class<T> target, @Nullable Calendar zone)
      throws SQLException {
    Object value = value(column);
    if (value instanceof String text && type(column).kind() == SqlType.Kind.CHAR) {
      int missing = type(column).precision() - text.codePointCount(0, text.length());
      value = text + " ".repeat(Math.max(0, missing));
    }
    return value == null ? null : Conversions.to(target, value, sessionZone(), zone);
  }
}
