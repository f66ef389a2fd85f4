package dev.tacitdb.protocol.plan;

import static dev.tacitdb.protocol.SqlType.BOOLEAN;
import static dev.tacitdb.protocol.SqlType.BYTEA;
import static dev.tacitdb.protocol.SqlType.DOUBLE;
import static dev.tacitdb.protocol.SqlType.INTEGER;
import static dev.tacitdb.protocol.SqlType.TEXT;
import static dev.tacitdb.protocol.plan.Operator.Trait.CAN_FAIL;
import static dev.tacitdb.protocol.plan.Operator.Trait.DRIVER_ONLY;
import static dev.tacitdb.protocol.plan.Operator.Trait.SEES_NULLS;
import static dev.tacitdb.protocol.plan.Signature.gives;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What can be computed on a row. The engine runs all but those of the driver alone.
 *
 * <p>A new function starts here. With a {@link Signature}, SQL can call it by its name, and the
 * tests ask for whatever else it lacks. docs/contributing.md has an example.
 *
 * <p>Operands are <em>comparable</em> if all are exact numbers (of any precision and scale), all
 * are text, or all have one type. The planner casts whatever else it wants to combine.
 */
public enum Operator {
  /** Two or more booleans, three-valued. A FALSE masks the errors of the arguments after it. */
  AND(SEES_NULLS),
  /** Two or more booleans, three-valued. A TRUE masks the errors of the arguments after it. */
  OR(SEES_NULLS),
  NOT,
  /** Never NULL. */
  IS_NULL(SEES_NULLS),

  /** This and the next six take two comparable operands. */
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  /** Never NULL. */
  NOT_DISTINCT(SEES_NULLS),

  /**
   * This and the next four take two exact numbers, or two floats of the result's type. An exact
   * result is rounded to the call's type, half away from zero, and checked against its range. ADD
   * and SUBTRACT also take a DATE and days, a TIMESTAMP and microseconds, and (SUBTRACT) two DATEs.
   */
  ADD(CAN_FAIL),
  SUBTRACT(CAN_FAIL),
  MULTIPLY(CAN_FAIL),
  /** Truncates where the result is an integer. */
  DIVIDE(CAN_FAIL),
  /** Exact numbers only. The result has the sign of the dividend. */
  MODULO(CAN_FAIL),
  NEGATE(CAN_FAIL),
  ABS(CAN_FAIL),

  /** An explicit cast, which cuts text to the length of the call's type. */
  CAST,
  /** The cast into a stored column: text that is too long is an error. */
  ASSIGN(CAN_FAIL),

  /** {@code when, then, ..., else}, with results of the call's type, or any text if it is text. */
  CASE(SEES_NULLS),
  /** The first argument that is not NULL. Types are as for CASE. */
  COALESCE(SEES_NULLS),
  /** {@code value, rows}: a scalar subquery's value, and an error if it had over one row. */
  SINGLE_VALUE(SEES_NULLS, CAN_FAIL),
  /** {@code fault}, a constant: the ordinal of the ArgumentFault that any row to reach it meets. */
  RAISE(CAN_FAIL),

  /** {@code text, pattern}. The escape is a backslash. A CHAR is matched with its padding. */
  LIKE,
  /** Two or more texts. */
  CONCAT,
  /** {@code text, from[, count]}, in characters, by INTEGERs. */
  SUBSTRING,
  CHAR_LENGTH,
  /** ASCII only, as in collation "C". */
  UPPER(gives(TEXT).of(TEXT)),
  LOWER(gives(TEXT).of(TEXT)),
  INITCAP(gives(TEXT).of(TEXT)),
  REVERSE(gives(TEXT).of(TEXT)),
  /** A CHAR counts with its padding. */
  OCTET_LENGTH(gives(INTEGER).of(TEXT)),
  ASCII(gives(INTEGER).of(TEXT)),
  CHR(gives(TEXT).of(INTEGER), CAN_FAIL),
  /** This and the next take {@code text[, characters]}, by default a space. */
  LTRIM(gives(TEXT).of(TEXT).optionally(TEXT)),
  RTRIM(gives(TEXT).of(TEXT).optionally(TEXT)),
  /** {@code text, sought} */
  STRPOS(gives(INTEGER).of(TEXT, TEXT)),
  /** {@code text, delimiter, position} */
  SPLIT_PART(gives(TEXT).of(TEXT, TEXT, INTEGER), CAN_FAIL),
  /** {@code text, from, to} */
  TRANSLATE(gives(TEXT).of(TEXT, TEXT, TEXT)),
  /** {@code separator, texts...}. It skips whatever is NULL, and a CHAR keeps its padding. */
  CONCAT_WS(SEES_NULLS),
  /**
   * {@code text, from, to, room}. The room is a text whose length class makes public how far the
   * result can grow: it has {@link #ROOM_BYTES} for each time that the text's length may be needed.
   */
  BOUNDED_REPLACE,
  /** {@code text, count, room}, likewise. */
  BOUNDED_REPEAT,
  /** As BOUNDED_REPLACE, on the result of another. Its room counts in {@link #SPARE_ROOM_BYTES}. */
  REPLACE_AGAIN,

  /** This and the next four give a DOUBLE for DOUBLEs, and a DECIMAL for exact numbers. */
  SQRT(CAN_FAIL),
  EXP(CAN_FAIL),
  LN(CAN_FAIL),
  /** {@code base, number} */
  LOG(CAN_FAIL),
  POWER(CAN_FAIL),
  CBRT(gives(DOUBLE).of(DOUBLE)),
  SIN(gives(DOUBLE).of(DOUBLE), CAN_FAIL),
  COS(gives(DOUBLE).of(DOUBLE), CAN_FAIL),
  TAN(gives(DOUBLE).of(DOUBLE), CAN_FAIL),
  ASIN(gives(DOUBLE).of(DOUBLE), CAN_FAIL),
  ACOS(gives(DOUBLE).of(DOUBLE), CAN_FAIL),
  ATAN(gives(DOUBLE).of(DOUBLE)),
  ATAN2(gives(DOUBLE).of(DOUBLE, DOUBLE)),
  PI(gives(DOUBLE)),
  /** {@code call}, a constant: a DOUBLE for each row. Within a step, equal calls are one call. */
  RANDOM,
  /** Likewise, a UUID. */
  RANDOM_UUID,
  /** Two exact numbers. */
  GCD(CAN_FAIL),
  /** This and the next take {@code exact number, places}. The places may be negative. */
  ROUND(CAN_FAIL),
  TRUNC,
  /** This and the next two take two integers. */
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  /** This and the next take {@code integer, distance}. The distance counts modulo 32 or 64. */
  SHIFT_LEFT,
  SHIFT_RIGHT,

  /** {@code text ~ pattern} */
  REGEX_MATCH(DRIVER_ONLY, CAN_FAIL),
  /** {@code text ~* pattern} */
  REGEX_IMATCH(DRIVER_ONLY, CAN_FAIL),
  /** {@code substring(text FROM pattern)} */
  REGEX_SUBSTRING(DRIVER_ONLY, CAN_FAIL),
  /** From here to TANH, each is PostgreSQL's function of that name, with the same arguments. */
  REPLACE(gives(TEXT).of(TEXT, TEXT, TEXT), DRIVER_ONLY),
  REPEAT(gives(TEXT).of(TEXT, INTEGER), DRIVER_ONLY),
  LPAD(gives(TEXT).of(TEXT, INTEGER).optionally(TEXT), DRIVER_ONLY),
  RPAD(gives(TEXT).of(TEXT, INTEGER).optionally(TEXT), DRIVER_ONLY),
  REGEXP_LIKE(gives(BOOLEAN).of(TEXT, TEXT).optionally(TEXT), DRIVER_ONLY, CAN_FAIL),
  REGEXP_COUNT(gives(INTEGER).of(TEXT, TEXT).optionally(INTEGER, TEXT), DRIVER_ONLY, CAN_FAIL),
  REGEXP_INSTR(
      gives(INTEGER).of(TEXT, TEXT).optionally(INTEGER, INTEGER, INTEGER, TEXT, INTEGER),
      DRIVER_ONLY,
      CAN_FAIL),
  REGEXP_SUBSTR(
      gives(TEXT).of(TEXT, TEXT).optionally(INTEGER, INTEGER, TEXT, INTEGER),
      DRIVER_ONLY,
      CAN_FAIL),
  REGEXP_REPLACE(
      gives(TEXT).of(TEXT, TEXT, TEXT).optionally(INTEGER, INTEGER, TEXT), DRIVER_ONLY, CAN_FAIL),
  SIMILAR_TO_ESCAPE(gives(TEXT).of(TEXT).optionally(TEXT), DRIVER_ONLY, CAN_FAIL),
  LIKE_ESCAPE(gives(TEXT).of(TEXT, TEXT), DRIVER_ONLY, CAN_FAIL),
  MD5(DRIVER_ONLY),
  SHA224(gives(BYTEA).of(BYTEA), DRIVER_ONLY),
  SHA256(gives(BYTEA).of(BYTEA), DRIVER_ONLY),
  SHA384(gives(BYTEA).of(BYTEA), DRIVER_ONLY),
  SHA512(gives(BYTEA).of(BYTEA), DRIVER_ONLY),
  ENCODE(DRIVER_ONLY, CAN_FAIL),
  DECODE(DRIVER_ONLY, CAN_FAIL),
  FORMAT(DRIVER_ONLY, CAN_FAIL, SEES_NULLS),
  QUOTE_IDENT(gives(TEXT).of(TEXT), DRIVER_ONLY),
  QUOTE_LITERAL(DRIVER_ONLY),
  QUOTE_NULLABLE(DRIVER_ONLY, SEES_NULLS),
  TO_HEX(DRIVER_ONLY),
  /** {@code to_char(number, picture)} */
  NUMERIC_TO_CHAR(DRIVER_ONLY, CAN_FAIL),
  TO_NUMBER(DRIVER_ONLY, CAN_FAIL),
  SINH(gives(DOUBLE).of(DOUBLE), DRIVER_ONLY),
  COSH(gives(DOUBLE).of(DOUBLE), DRIVER_ONLY),
  TANH(gives(DOUBLE).of(DOUBLE), DRIVER_ONLY),

  /** This and the next eight take a DATE or TIMESTAMP and give an INTEGER. */
  YEAR,
  QUARTER,
  MONTH,
  DAY,
  /** Sunday is 0. */
  DAY_OF_WEEK,
  DAY_OF_YEAR,
  HOUR,
  MINUTE,
  /** Within the minute, so seconds are included. */
  MICROSECOND,
  /** This and the next are ISO 8601's. */
  WEEK,
  ISO_YEAR,
  /** {@code year, month, day} */
  MAKE_DATE(CAN_FAIL),
  /** {@code months, days, microseconds} */
  MAKE_INTERVAL(CAN_FAIL),
  INTERVAL_MONTHS,
  INTERVAL_DAYS,
  INTERVAL_MICROS,
  /** {@code time, interval[, clock]} */
  ADD_INTERVAL(CAN_FAIL),
  AGE,
  JUSTIFY_DAYS(CAN_FAIL),
  JUSTIFY_HOURS(CAN_FAIL),
  JUSTIFY_INTERVAL(CAN_FAIL),
  /** {@code value, unit[, clock]}. The unit is a constant. */
  TRUNCATE_TIME(CAN_FAIL),
  /** A BYTEA as hexadecimal text. */
  HEX_DIGITS,
  /** Its inverse. */
  HEX_BYTES,
  /** {@code value[, clock]}: a cast to or from text that the engine lacks. */
  TEXT_CAST(DRIVER_ONLY, CAN_FAIL),
  /** {@code value, clock}: a cast to or from TIMESTAMPTZ. */
  ZONED_CAST(CAN_FAIL),
  TO_CHAR(DRIVER_ONLY, CAN_FAIL),
  PARSE_TIME(DRIVER_ONLY, CAN_FAIL),

  /**
   * {@code sequence, call}: the sequence's next value for each live row in turn. Both are
   * constants. Within a step, calls with the same two are one call.
   */
  NEXTVAL,
  /** {@code sequence, call, value, called}, as NEXTVAL. */
  SETVAL,
  /** {@code column, call}, as NEXTVAL: the default of a column of the sink's table. */
  DEFAULT,
  /** {@code sequence}: what this session last drew from it, or from any if the constant is 0. */
  CURRVAL;

  /** The least length class has room to grow fourfold. */
  public static final int ROOM_BYTES = 8;

  /** The least length class adds no room, or a chain of calls would grow fourfold at each. */
  public static final int SPARE_ROOM_BYTES = 32;

  enum Trait {
    DRIVER_ONLY,
    /** Some values of its arguments are an error. */
    CAN_FAIL,
    /** Without this, a NULL argument gives NULL. */
    SEES_NULLS
  }

  @SuppressWarnings("ImmutableEnumChecker") // Its list cannot change.
  private final @Nullable Signature signature;

  private final boolean driverOnly;
  private final boolean canFail;
  private final boolean strict;

  Operator(Trait... traits) {
    this(null, traits);
  }

  Operator(@Nullable Signature signature, Trait... traits) {
    this.signature = signature;
    List<Trait> has = List.of(traits);
    driverOnly = has.contains(DRIVER_ONLY);
    canFail = has.contains(CAN_FAIL);
    strict = !has.contains(SEES_NULLS);
  }

  /** Empty if the binder has a rule of its own for it. */
  public Optional<Signature> signature() {
    return Optional.ofNullable(signature);
  }

  public boolean isDriverOnly() {
    return driverOnly;
  }

  /** CAST, LIKE and SUBSTRING can too, depending on their arguments. */
  public boolean canFail() {
    return canFail;
  }

  /** Whether it gives NULL whenever an argument is NULL. */
  public boolean isStrict() {
    return strict;
  }

  /** Whether it differs from row to row, whatever its arguments. */
  public boolean isRandom() {
    return this == RANDOM || this == RANDOM_UUID;
  }

  boolean namesSequence() {
    return this == NEXTVAL || this == SETVAL || this == CURRVAL;
  }

  public boolean isVolatile() {
    return this == NEXTVAL || this == SETVAL || this == DEFAULT;
  }
}
