package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.SqlState;

/** The failures that depend on secrets, in the order of their bits in {@link Outcome#faults}. */
public enum Fault {
  FALSE_KEY(SqlState.INTERNAL_ERROR, "The plan assumed a unique key that is not unique"),
  MANY_ROWS(SqlState.CARDINALITY_VIOLATION, "A subquery used as a value gave more than one row"),
  DIVISION_BY_ZERO(SqlState.DIVISION_BY_ZERO, "Division by zero"),
  NUMBER_OUT_OF_RANGE(
      SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
      "A number is out of range for its type. Cast it to a wider one, or to one with fewer decimal places"),
  DATETIME_OUT_OF_RANGE(SqlState.DATETIME_FIELD_OVERFLOW, "A date or timestamp is out of range"),
  /** Its detail has a bit for each {@link ArgumentFault}. */
  INVALID_ARGUMENT(SqlState.INVALID_PARAMETER_VALUE, "A function's argument is invalid"),
  TRAILING_ESCAPE(SqlState.INVALID_ESCAPE_SEQUENCE, "A LIKE pattern ends in its escape character"),
  INVALID_TEXT(
      SqlState.INVALID_TEXT_REPRESENTATION, "Text was cast to a type that it is no value of"),
  INVALID_DATETIME(
      SqlState.INVALID_DATETIME_FORMAT,
      "Text is no date or timestamp. Write it as YYYY-MM-DD HH:MM:SS"),
  TEXT_TOO_LONG(SqlState.STRING_DATA_RIGHT_TRUNCATION, "Text is too long for its column"),
  NULL_VALUE(SqlState.NOT_NULL_VIOLATION, "NULL is not allowed"),
  DUPLICATE_KEY(SqlState.UNIQUE_VIOLATION, "Two rows would have the same key"),
  DUPLICATE_USER(SqlState.DUPLICATE_OBJECT, "There is already a user of that name"),
  UNKNOWN_USER(SqlState.UNDEFINED_OBJECT, "There is no user of that name"),
  USER_HAS_PRIVILEGES(
      SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "The user still has privileges. Revoke them first"),
  CHECK_FAILED(SqlState.CHECK_VIOLATION, "A row breaks a CHECK constraint"),
  MISSING_PARENT(SqlState.FOREIGN_KEY_VIOLATION, "A row refers to a key that does not exist"),
  STILL_REFERENCED(SqlState.FOREIGN_KEY_VIOLATION, "A key is still referred to"),
  SEQUENCE_EXHAUSTED(SqlState.SEQUENCE_LIMIT_EXCEEDED, "A sequence has reached its limit"),
  NO_CURRENT_VALUE(
      SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
      "This session has not yet called nextval for the sequence"),
  RESULT_BOUND(
      SqlState.PROGRAM_LIMIT_EXCEEDED,
      "The statement gives or writes more rows than maxResultRows"),
  JOIN_BOUND(SqlState.PROGRAM_LIMIT_EXCEEDED, "A join has more rows than maxJoinRows"),
  TEXT_GROWTH(
      SqlState.PROGRAM_LIMIT_EXCEEDED, "In padded mode, a computed text cannot widen its column"),
  CAPACITY(SqlState.PROGRAM_LIMIT_EXCEEDED, "The table would have more rows than its capacity"),
  CASCADE_BOUND(
      SqlState.PROGRAM_LIMIT_EXCEEDED,
      "A foreign key's action changes more rows than maxResultRows"),
  CASCADE_DEPTH(
      SqlState.STATEMENT_TOO_COMPLEX,
      "A cascade goes round a cycle of foreign keys more often than padded mode allows"),
  USER_MUST_PAD(SqlState.INSUFFICIENT_PRIVILEGE, "The owner requires padded mode of this user"),
  TABLE_MUST_PAD(
      SqlState.INSUFFICIENT_PRIVILEGE,
      "The owner requires padded mode of a table that the statement reaches"),
  ROW_TWICE(
      SqlState.CARDINALITY_VIOLATION,
      "ON CONFLICT DO UPDATE cannot write a row twice. Give each key once"),
  CONFLICT_CHAIN(
      SqlState.STATEMENT_TOO_COMPLEX,
      "The rows conflict with each other in too long a chain. Name one key after ON CONFLICT, or"
          + " insert fewer at a time");

  private final SqlState state;
  private final String message;

  Fault(SqlState state, String message) {
    this.state = state;
    this.message = message;
  }

  public SqlState state() {
    return state;
  }

  public String message() {
    return message;
  }
}
