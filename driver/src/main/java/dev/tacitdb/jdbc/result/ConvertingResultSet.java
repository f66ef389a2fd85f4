package dev.tacitdb.jdbc.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tacitdb.jdbc.value.Calendars;
import dev.tacitdb.jdbc.value.Conversions;
import dev.tacitdb.jdbc.value.Unsupported;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters, all built on {@link #getObject(int, Class)}. */
abstract class ConvertingResultSet extends ScalarResultSet {
  @Override
  public abstract <T> @Nullable T getObject(int column, Class<T> type) throws SQLException;

  @Override
  public abstract @Nullable Object getObject(int column) throws SQLException;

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
    String text = getString(column);
    return text == null ? null : text.getBytes(UTF_8);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar zone) throws SQLException {
    LocalDate date = getObject(column, LocalDate.class);
    return date == null ? null : Calendars.toDate(date, zone);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar zone) throws SQLException {
    LocalDateTime time = getObject(column, LocalDateTime.class);
    return time == null ? null : Calendars.toTimestamp(time, zone);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar zone) throws SQLException {
    LocalDateTime time = getObject(column, LocalDateTime.class);
    return time == null
        ? null
        : new Time(Calendars.toTimestamp(time.with(LocalDate.EPOCH), zone).getTime());
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    if (!types.isEmpty()) {
      throw Unsupported.feature("type maps");
    }
    return getObject(column);
  }
}
