package dev.tacitdb.planner.value;

import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import java.util.Optional;

/** How types relate to one another. */
public final class Types {
  private Types() {}

  public static boolean isNumber(SqlType type) {
    return type.kind().isExact() || type.kind().isFloat();
  }

  /** Whether it has a date. */
  public static boolean isDatetime(SqlType type) {
    return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP || isZoned(type);
  }

  public static boolean isZoned(SqlType type) {
    return type.kind() == Kind.TIMESTAMPTZ;
  }

  /** Whether it is a date, a time or an interval. */
  public static boolean isTemporal(SqlType type) {
    return type.kind() == Kind.DATE || type.kind().hasSeconds();
  }

  /** A time or an interval with all of its places. Any other type stays. */
  public static SqlType finest(SqlType type) {
    return type.kind().hasSeconds() ? new SqlType(type.kind(), 0, 0) : type;
  }

  /** The digits before the point that an exact type can need. */
  public static int wholeDigits(SqlType type) {
    return switch (type.kind()) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> type.precision() - type.scale();
    };
  }

  /** Gives up digits before the point where there are too many; the engine checks the range. */
  public static SqlType decimal(int wholeDigits, int scale) {
    return SqlType.decimal(Math.min(wholeDigits + scale, MAX_DECIMAL_DIGITS), scale);
  }

  /** The type that holds the values of both, as the branches of a CASE or UNION need. */
  public static Optional<SqlType> common(SqlType a, SqlType b) {
    if (a.equals(b)) {
      return Optional.of(a);
    }
    if (a.kind().isText() && b.kind().isText()) {
      return Optional.of(SqlType.TEXT);
    }
    if (isDatetime(a) && isDatetime(b)) {
      return Optional.of(isZoned(a) || isZoned(b) ? SqlType.TIMESTAMPTZ : SqlType.TIMESTAMP);
    }
    if (a.kind() == b.kind() && a.kind().hasSeconds()) {
      return Optional.of(finest(a));
    }
    return isNumber(a) && isNumber(b) ? Optional.of(commonNumber(a, b)) : Optional.empty();
  }

  public static SqlType commonNumber(SqlType a, SqlType b) {
    if (a.kind().isFloat() || b.kind().isFloat()) {
      return a.kind() == Kind.DOUBLE || b.kind() == Kind.DOUBLE ? SqlType.DOUBLE : SqlType.REAL;
    }
    if (a.kind().isInteger() && b.kind().isInteger()) {
      return wholeDigits(a) > wholeDigits(b) ? a : b;
    }
    return decimal(Math.max(wholeDigits(a), wholeDigits(b)), Math.max(a.scale(), b.scale()));
  }

  /** Whether a value converts without a cast when it is stored. */
  public static boolean isAssignable(SqlType from, SqlType to) {
    return to.kind().isText()
        || common(from, to).isPresent()
        || (from.kind() == Kind.TIME && to.kind() == Kind.INTERVAL)
        || (from.kind().hasSeconds() && to.kind() == Kind.TIME);
  }

  public static boolean isCastable(SqlType from, SqlType to) {
    return isAssignable(from, to)
        || from.kind().isText()
        || (from.kind() == Kind.BOOLEAN && to.kind() == Kind.INTEGER)
        || (from.kind() == Kind.INTEGER && to.kind() == Kind.BOOLEAN);
  }
}
