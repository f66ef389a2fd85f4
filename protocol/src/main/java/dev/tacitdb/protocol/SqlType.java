package dev.tacitdb.protocol;

/**
 * The type of a column or an expression. Nullability and the stored width of text are no part of
 * it: the engine derives both as it runs.
 *
 * @param precision digits of a DECIMAL, or characters of a CHAR or VARCHAR; otherwise 0
 * @param scale digits after the point of a DECIMAL; otherwise 0
 */
public record SqlType(Kind kind, int precision, int scale) {
  public static final int MAX_DECIMAL_DIGITS = 38;

  public static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, 0, 0);
  public static final SqlType SMALLINT = new SqlType(Kind.SMALLINT, 0, 0);
  public static final SqlType INTEGER = new SqlType(Kind.INTEGER, 0, 0);
  public static final SqlType BIGINT = new SqlType(Kind.BIGINT, 0, 0);
  public static final SqlType REAL = new SqlType(Kind.REAL, 0, 0);
  public static final SqlType DOUBLE = new SqlType(Kind.DOUBLE, 0, 0);
  public static final SqlType TEXT = new SqlType(Kind.TEXT, 0, 0);
  public static final SqlType DATE = new SqlType(Kind.DATE, 0, 0);
  public static final SqlType TIMESTAMP = new SqlType(Kind.TIMESTAMP, 0, 0);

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
    TIMESTAMP;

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

  /** The 32-bit words in one value. Text, whose width is not fixed by its type, has 0. */
  public int words() {
    return switch (kind) {
      case BOOLEAN, SMALLINT, INTEGER, REAL, DATE -> 1;
      case BIGINT, DOUBLE, TIMESTAMP -> 2;
      case DECIMAL -> precision <= 9 ? 1 : precision <= 18 ? 2 : precision <= 28 ? 3 : 4;
      case CHAR, VARCHAR, TEXT -> 0;
    };
  }

  /** The type as SQL spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> kind + "(" + precision + ")";
      case DOUBLE -> "DOUBLE PRECISION";
      default -> kind.name();
    };
  }
}
