package dev.tacitdb.jdbc.statement;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.value.Arguments;
import dev.tacitdb.jdbc.value.Calendars;
import dev.tacitdb.jdbc.value.Conversions;
import dev.tacitdb.planner.value.TypedNull;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The setters, all built on {@link #bind}. */
abstract class ParameterSetters extends StreamParameters {
  ParameterSetters(Connection connection, DatabaseSession session) {
    super(connection, session);
  }

  @Override
  public void setNull(int position, int jdbcType) throws SQLException {
    setObject(position, null, jdbcType);
  }

  @Override
  public void setNull(int position, int jdbcType, @Nullable String typeName) throws SQLException {
    if ("uuid".equalsIgnoreCase(typeName)) {
      bind(position, TypedNull.UUID);
    } else {
      setObject(position, null, jdbcType);
    }
  }

  @Override
  public void setArray(int position, @Nullable Array value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setBoolean(int position, boolean value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setByte(int position, byte value) throws SQLException {
    bind(position, (short) value);
  }

  @Override
  public void setShort(int position, short value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setInt(int position, int value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setLong(int position, long value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setFloat(int position, float value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setDouble(int position, double value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setBigDecimal(int position, @Nullable BigDecimal value) throws SQLException {
    bind(position, value == null ? TypedNull.DECIMAL : value);
  }

  @Override
  public void setString(int position, @Nullable String value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setNString(int position, @Nullable String value) throws SQLException {
    bind(position, value);
  }

  @Override
  public void setDate(int position, @Nullable Date value) throws SQLException {
    setDate(position, value, null);
  }

  @Override
  public void setDate(int position, @Nullable Date value, @Nullable Calendar zone)
      throws SQLException {
    bind(position, value == null ? TypedNull.DATE : Calendars.fromDate(value, zone));
  }

  @Override
  public void setTime(int position, @Nullable Time value) throws SQLException {
    setTime(position, value, null);
  }

  @Override
  public void setTime(int position, @Nullable Time value, @Nullable Calendar zone)
      throws SQLException {
    bind(position, value == null ? TypedNull.TIME : Calendars.fromTime(value, zone));
  }

  @Override
  public void setTimestamp(int position, @Nullable Timestamp value) throws SQLException {
    setTimestamp(position, value, null);
  }

  @Override
  public void setTimestamp(int position, @Nullable Timestamp value, @Nullable Calendar zone)
      throws SQLException {
    bind(position, value == null ? TypedNull.TIMESTAMP : Calendars.fromTimestamp(value, zone));
  }

  @Override
  public void setObject(int position, @Nullable Object value) throws SQLException {
    bind(position, Arguments.of(value));
  }

  @Override
  public void setObject(int position, @Nullable Object value, int jdbcType) throws SQLException {
    bind(position, Arguments.of(value, jdbcType));
  }

  @Override
  public void setObject(int position, @Nullable Object value, SQLType type) throws SQLException {
    setObject(position, value, type.getVendorTypeNumber());
  }

  @Override
  public void setObject(int position, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(position, value, type.getVendorTypeNumber(), scale);
  }

  @Override
  public void setObject(int position, @Nullable Object value, int jdbcType, int scale)
      throws SQLException {
    Object argument = Arguments.of(value, jdbcType);
    boolean hasScale = scale >= 0 && (jdbcType == Types.NUMERIC || jdbcType == Types.DECIMAL);
    bind(
        position,
        hasScale && argument instanceof BigDecimal decimal
            ? Conversions.rescale(decimal, scale)
            : argument);
  }
}
