package dev.tacitdb.protocol;

import dev.tacitdb.protocol.plane.PlaneClock;
import dev.tacitdb.protocol.plane.PlaneText;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or an expression. Nullability and the stored width of text are no part of
 * it: the engine derives both as it runs.
 *
 * @param precision digits of a DECIMAL, characters of a CHAR or VARCHAR, or hex digits of a BYTEA.
 *     For times and intervals, how many fields are left out from the right: the six places of a
 *     second, then an interval's seconds, minutes, hours, days and months. Otherwise 0
 * @param scale digits after the point of a DECIMAL; otherwise 0
 */
public record SqlType(Kind kind, int precision, int scale) {
  public static final int MAX_DECIMAL_DIGITS = 38;
  public static final int SECOND_PLACES = 6;

  /** The last field of an INTERVAL, for each precision from {@link #SECOND_PLACES} on. */
  public static final List<String> INTERVAL_FIELDS =
      List.of("second", "minute", "hour", "day", "month", "year");

  public static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, 0, 0);
  public static final SqlType SMALLINT = new SqlType(Kind.SMALLINT, 0, 0);
  public static final SqlType INTEGER = new SqlType(Kind.INTEGER, 0, 0);
  public static final SqlType BIGINT = new SqlType(Kind.BIGINT, 0, 0);
  public static final SqlType REAL = new SqlType(Kind.REAL, 0, 0);
  public static final SqlType DOUBLE = new SqlType(Kind.DOUBLE, 0, 0);
  public static final SqlType TEXT = new SqlType(Kind.TEXT, 0, 0);
  public static final SqlType DATE = new SqlType(Kind.DATE, 0, 0);
  public static final SqlType TIMESTAMP = new SqlType(Kind.TIMESTAMP, 0, 0);
  public static final SqlType TIME = new SqlType(Kind.TIME, 0, 0);
  public static final SqlType TIMESTAMPTZ = new SqlType(Kind.TIMESTAMPTZ, 0, 0);
  public static final SqlType INTERVAL = new SqlType(Kind.INTERVAL, 0, 0);
  public static final SqlType UUID = new SqlType(Kind.UUID, 0, 0);
  public static final SqlType BYTEA = new SqlType(Kind.BYTEA, PlaneText.MAX_BYTES, 0);
  public static final SqlType CLOCK = new SqlType(Kind.CLOCK, 0, 0);

  /** A family of types. Each names the Java class that holds its values in {@link Rows}. */
  public enum Kind {
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Short}. */
    SMALLINT,
    /** {@link Integer}. */
    INTEGER,
    /** {@link Long}. */
    BIGINT,
    /** {@link java.math.BigDecimal}, at the type's scale. */
    DECIMAL,
    /** {@link Float}. */
    REAL,
    /** {@link Double}. */
    DOUBLE,
    /** {@link String}, without its trailing spaces. */
    CHAR,
    /** {@link String}. */
    VARCHAR,
    /** {@link String}. */
    TEXT,
    /** {@link java.time.LocalDate}, in years 1 to 9999. */
    DATE,
    /** {@link java.time.LocalDateTime} in whole microseconds, in years 1 to 9999. */
    TIMESTAMP,
    /** {@link java.time.LocalTime} in whole microseconds. Its {@code MAX} stands for 24:00. */
    TIME,
    /** {@link java.time.Instant} in whole microseconds, in years 1 to 9999 of UTC. */
    TIMESTAMPTZ,
    /** {@link Interval}. */
    INTERVAL,
    /** {@link java.util.UUID}. */
    UUID,
    /** {@link Bytes}. */
    BYTEA,
    /** {@link java.time.ZonedDateTime}: a time zone, and the time in it. Only for parameters. */
    CLOCK;

    public boolean hasSeconds() {
      return this == TIMESTAMP || this == TIME || this == TIMESTAMPTZ || this == INTERVAL;
    }

    public boolean isText() {
      return this == CHAR || this == VARCHAR || this == TEXT;
    }

    public boolean isInteger() {
      return this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isExact() {
      return isInteger() || this == DECIMAL;
    }

    public boolean isFloat() {
      return this == REAL || this == DOUBLE;
    }
  }

  public static SqlType decimal(int precision, int scale) {
    return new SqlType(Kind.DECIMAL, precision, scale);
  }

  public static SqlType varchar(int length) {
    return new SqlType(Kind.VARCHAR, length, 0);
  }

  public static SqlType character(int length) {
    return new SqlType(Kind.CHAR, length, 0);
  }

  /** The places of a second that a time or an interval keeps. */
  public int places() {
    return kind.hasSeconds() ? Math.max(0, SECOND_PLACES - precision) : 0;
  }

  /** The 32-bit words in one value. Text and BYTEA, whose types fix no width, have 0. */
  public int words() {
    return switch (kind) {
      case BOOLEAN, SMALLINT, INTEGER, REAL, DATE -> 1;
      case BIGINT, DOUBLE, TIMESTAMP, TIME, TIMESTAMPTZ -> 2;
      case UUID -> 4;
      case INTERVAL -> 5;
      case CLOCK -> PlaneClock.WORDS;
      case DECIMAL -> precision <= 9 ? 1 : precision <= 18 ? 2 : precision <= 28 ? 3 : 4;
      case CHAR, VARCHAR, TEXT, BYTEA -> 0;
    };
  }

  /** Every statement compares types, and a record's own method is slow until the JIT is warm. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SqlType type
        && kind == type.kind
        && precision == type.precision
        && scale == type.scale;
  }

  @Override
  public int hashCode() {
    return (kind.hashCode() * 31 + precision) * 31 + scale;
  }

  /** The type as SQL spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> kind + "(" + precision + ")";
      case DOUBLE -> "DOUBLE PRECISION";
      case TIMESTAMP, TIME, TIMESTAMPTZ, INTERVAL ->
          precision > SECOND_PLACES
              ? kind + " " + INTERVAL_FIELDS.get(precision - SECOND_PLACES).toUpperCase(Locale.ROOT)
              : kind + (precision == 0 ? "" : "(" + places() + ")");
      default -> kind.name();
    };
  }
}
