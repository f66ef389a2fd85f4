package dev.tacitdb.cli.csv;

import static dev.tacitdb.protocol.SqlType.MAX_DECIMAL_DIGITS;

import dev.tacitdb.protocol.SqlType;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type that holds all of a column's values without loss. */
final class TypeGuess implements Survey.Observer {
  private static final int INTEGER_DIGITS = 9;
  private static final int BIGINT_DIGITS = 18;
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern TIME =
      Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final @Nullable Notation notation;
  private final Set<SqlType> seen = new HashSet<>();
  private int wholeDigits;
  private int scale;
  private boolean anyPower;
  private boolean anyTooFine;

  TypeGuess(@Nullable Notation notation) {
    this.notation = notation;
  }

  @Override
  public void add(Cell cell) {
    String text = cell.text().strip();
    String value = notation == null ? null : notation.read(text);
    if (value == null) {
      seen.add(seen.contains(SqlType.TEXT) ? SqlType.TEXT : ofWord(text));
    } else {
      seen.add(notation instanceof DateOrder ? ofDate(value) : ofNumber(value));
    }
  }

  SqlType type() {
    if (seen.equals(Set.of(SqlType.INTEGER))) {
      return exactType();
    }
    if (seen.equals(Set.of(SqlType.INTEGER, SqlType.DOUBLE))) {
      return floatType();
    }
    if (seen.equals(Set.of(SqlType.DATE, SqlType.TIMESTAMP))) {
      return SqlType.TIMESTAMP;
    }
    return seen.size() == 1 ? seen.iterator().next() : SqlType.TEXT;
  }

  /** A decimal has all the room that its width in the engine allows, for the rows to come. */
  private SqlType exactType() {
    int digits = wholeDigits + scale;
    if (digits > MAX_DECIMAL_DIGITS) {
      return anyPower ? floatType() : SqlType.TEXT;
    }
    if (scale == 0 && digits <= BIGINT_DIGITS) {
      return digits <= INTEGER_DIGITS ? SqlType.INTEGER : SqlType.BIGINT;
    }
    return SqlType.decimal(digits < BIGINT_DIGITS ? BIGINT_DIGITS : MAX_DECIMAL_DIGITS, scale);
  }

  /** INTEGER stands for any finite number, whose size is noted apart. */
  private SqlType ofNumber(String value) {
    if (!Character.isDigit(value.charAt(value.length() - 1))) {
      return SqlType.DOUBLE;
    }
    var number = new BigDecimal(value);
    boolean power = value.indexOf('e') >= 0 || value.indexOf('E') >= 0;
    double near = power ? Math.abs(number.doubleValue()) : 1;
    if (Double.isInfinite(near) || (near == 0 && number.signum() != 0)) {
      return SqlType.TEXT;
    }
    anyPower |= power;
    anyTooFine |= !power && !survivesDouble(number);
    wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    scale = Math.max(scale, number.scale());
    return SqlType.INTEGER;
  }

  private SqlType floatType() {
    return anyTooFine ? SqlType.TEXT : SqlType.DOUBLE;
  }

  private static boolean survivesDouble(BigDecimal number) {
    double near = number.doubleValue();
    return Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(number) == 0;
  }

  private static SqlType ofDate(String value) {
    return switch (value.split(" ", 3).length) {
      case 1 -> SqlType.DATE;
      case 2 -> SqlType.TIMESTAMP;
      default -> SqlType.TIMESTAMPTZ;
    };
  }

  private static SqlType ofWord(String text) {
    if (BOOLEAN.matcher(text).matches()) {
      return SqlType.BOOLEAN;
    }
    if (TIME.matcher(text).matches()) {
      return SqlType.TIME;
    }
    return UUID.matcher(text).matches() ? SqlType.UUID : SqlType.TEXT;
  }
}
