package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.SqlState;

/**
 * The kinds of {@link Fault#INVALID_ARGUMENT}, in the order of their bits in its detail. Stored
 * formulas have that order too, so a new one goes last.
 */
public enum ArgumentFault {
  NEGATIVE_LENGTH(SqlState.SUBSTRING_ERROR, "A substring's length is negative"),
  LOGARITHM(SqlState.INVALID_ARGUMENT_FOR_LOG, "Only a positive number has a logarithm"),
  POWER(
      SqlState.INVALID_ARGUMENT_FOR_POWER,
      "A negative number has no root or fractional power, and zero has no negative power"),
  WIDTH_BUCKET(
      SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET,
      "width_bucket takes a number, two finite bounds that differ, and a positive count"),
  FIELD_POSITION(SqlState.INVALID_PARAMETER_VALUE, "The position in split_part cannot be zero"),
  CHARACTER_CODE(SqlState.PROGRAM_LIMIT_EXCEEDED, "No character that text can hold has this code"),
  NEGATIVE_CODE(SqlState.INVALID_PARAMETER_VALUE, "A character's code cannot be negative"),
  TEXT_LIMIT(SqlState.PROGRAM_LIMIT_EXCEEDED, "A text result is over 65,536 bytes long"),
  NEGATIVE_FRAME_OFFSET(
      SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE, "A frame's offset cannot be negative"),
  NULL_FRAME_OFFSET(SqlState.NULL_VALUE_NOT_ALLOWED, "A frame's offset cannot be NULL"),
  NTILE_ARGUMENT(
      SqlState.INVALID_ARGUMENT_FOR_NTILE, "The argument of ntile must be greater than zero"),
  NTH_VALUE_ARGUMENT(
      SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE,
      "The argument of nth_value must be greater than zero"),
  PERCENTILE_ARGUMENT(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "A percentile must be between 0 and 1"),
  NEGATIVE_LIMIT(SqlState.INVALID_ROW_COUNT_IN_LIMIT, "LIMIT cannot be negative"),
  NEGATIVE_OFFSET(SqlState.INVALID_ROW_COUNT_IN_OFFSET, "OFFSET cannot be negative"),
  /** The driver asks for it, and reports its own error in its place. */
  DRIVER_FAILED(SqlState.INTERNAL_ERROR, "The driver's part of the statement failed");

  private final SqlState state;
  private final String message;

  ArgumentFault(SqlState state, String message) {
    this.state = state;
    this.message = message;
  }

  /** The lowest set bit counts. */
  public static ArgumentFault of(int detail) {
    return values()[Integer.numberOfTrailingZeros(detail)];
  }

  public SqlState state() {
    return state;
  }

  public String message() {
    return message;
  }
}
