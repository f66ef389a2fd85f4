package dev.tacitdb.jdbc.value;

import dev.tacitdb.planner.value.TypeNames;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plane.PlaneText;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.UUID;

/**
 * A type as JDBC's metadata describes it.
 *
 * @param code one of {@link Types}
 * @param objectClass what {@code getObject} returns, which is what it returns in pgjdbc
 * @param precision digits of a number, and characters of anything else
 */
public record JdbcType(int code, String name, Class<?> objectClass, int precision, int scale) {
  public static JdbcType of(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> new JdbcType(Types.BOOLEAN, "boolean", Boolean.class, 1, 0);
      case SMALLINT -> new JdbcType(Types.SMALLINT, "smallint", Integer.class, 5, 0);
      case INTEGER -> new JdbcType(Types.INTEGER, "integer", Integer.class, 10, 0);
      case BIGINT -> new JdbcType(Types.BIGINT, "bigint", Long.class, 19, 0);
      case DECIMAL ->
          new JdbcType(Types.NUMERIC, "numeric", BigDecimal.class, type.precision(), type.scale());
      case REAL -> new JdbcType(Types.REAL, "real", Float.class, 8, 0);
      case DOUBLE -> new JdbcType(Types.DOUBLE, "double precision", Double.class, 17, 0);
      case CHAR -> new JdbcType(Types.CHAR, "char", String.class, type.precision(), 0);
      case VARCHAR -> new JdbcType(Types.VARCHAR, "varchar", String.class, type.precision(), 0);
      case TEXT -> new JdbcType(Types.VARCHAR, "text", String.class, PlaneText.MAX_BYTES, 0);
      case DATE -> new JdbcType(Types.DATE, "date", Date.class, 10, 0);
      case TIME -> time(Types.TIME, type, Time.class, 8);
      case TIMESTAMP -> time(Types.TIMESTAMP, type, Timestamp.class, 19);
      case TIMESTAMPTZ -> time(Types.TIMESTAMP, type, Timestamp.class, 28);
      case INTERVAL -> time(Types.OTHER, type, Interval.class, 42);
      case UUID -> new JdbcType(Types.OTHER, "uuid", UUID.class, 36, 0);
      case BYTEA -> new JdbcType(Types.BINARY, "bytea", byte[].class, Bytes.MAX_LENGTH, 0);
      case CLOCK -> of(SqlType.TEXT); // An argument that names a time zone.
    };
  }

  private static JdbcType time(int code, SqlType type, Class<?> objectClass, int wholeLength) {
    int fraction = type.places() == 0 ? 0 : 1 + type.places();
    return new JdbcType(
        code, TypeNames.internal(type), objectClass, wholeLength + fraction, type.places());
  }

  public boolean isNumber() {
    return Number.class.isAssignableFrom(objectClass);
  }

  public boolean isText() {
    return objectClass == String.class;
  }

  /** The characters in the longest value, with its sign, point and exponent. */
  public int displaySize() {
    return switch (code) {
      case Types.REAL, Types.DOUBLE -> precision + "-.e+308".length();
      default -> isNumber() ? precision + (scale > 0 ? "-0." : "-").length() : precision;
    };
  }
}
