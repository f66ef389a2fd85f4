package dev.tacitdb.protocol;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Every SQLSTATE that Tacit reports. Codes and meanings are PostgreSQL's. */
public enum SqlState {
  NO_DATA("02000"),
  TOO_MANY_RESULTS("0100E"),
  UNABLE_TO_CONNECT("08001"),
  CONNECTION_DOES_NOT_EXIST("08003"),
  CONNECTION_REJECTED("08004"),
  CONNECTION_FAILURE("08006"),
  PROTOCOL_VIOLATION("08P01"),
  FEATURE_NOT_SUPPORTED("0A000"),
  INVALID_GRANT_OPERATION("0LP01"),
  CARDINALITY_VIOLATION("21000"),
  STRING_DATA_RIGHT_TRUNCATION("22001"),
  NUMERIC_VALUE_OUT_OF_RANGE("22003"),
  NULL_VALUE_NOT_ALLOWED("22004"),
  INVALID_DATETIME_FORMAT("22007"),
  DATETIME_FIELD_OVERFLOW("22008"),
  INVALID_TIME_ZONE_DISPLACEMENT_VALUE("22009"),
  INVALID_USE_OF_ESCAPE_CHARACTER("2200C"),
  SEQUENCE_LIMIT_EXCEEDED("2200H"),
  SUBSTRING_ERROR("22011"),
  DIVISION_BY_ZERO("22012"),
  INVALID_PRECEDING_OR_FOLLOWING_SIZE("22013"),
  INVALID_ARGUMENT_FOR_NTILE("22014"),
  INTERVAL_FIELD_OVERFLOW("22015"),
  INVALID_ARGUMENT_FOR_NTH_VALUE("22016"),
  INVALID_REGULAR_EXPRESSION("2201B"),
  INVALID_ARGUMENT_FOR_LOG("2201E"),
  INVALID_ARGUMENT_FOR_POWER("2201F"),
  INVALID_ARGUMENT_FOR_WIDTH_BUCKET("2201G"),
  INVALID_ROW_COUNT_IN_LIMIT("2201W"),
  INVALID_ROW_COUNT_IN_OFFSET("2201X"),
  CHARACTER_NOT_IN_REPERTOIRE("22021"),
  INVALID_PARAMETER_VALUE("22023"),
  INVALID_ESCAPE_SEQUENCE("22025"),
  INVALID_TEXT_REPRESENTATION("22P02"),
  INTEGRITY_CONSTRAINT_VIOLATION("23000"),
  NOT_NULL_VIOLATION("23502"),
  FOREIGN_KEY_VIOLATION("23503"),
  UNIQUE_VIOLATION("23505"),
  CHECK_VIOLATION("23514"),
  INVALID_CURSOR_STATE("24000"),
  ACTIVE_SQL_TRANSACTION("25001"),
  READ_ONLY_SQL_TRANSACTION("25006"),
  NO_ACTIVE_SQL_TRANSACTION("25P01"),
  IN_FAILED_SQL_TRANSACTION("25P02"),
  IDLE_IN_TRANSACTION_TIMEOUT("25P03"),
  INVALID_AUTHORIZATION("28000"),
  INVALID_PASSWORD("28P01"),
  DEPENDENT_OBJECTS_STILL_EXIST("2BP01"),
  INVALID_SAVEPOINT_SPECIFICATION("3B001"),
  INVALID_CATALOG_NAME("3D000"),
  INVALID_SCHEMA_NAME("3F000"),
  SERIALIZATION_FAILURE("40001"),
  DEADLOCK_DETECTED("40P01"),
  INSUFFICIENT_PRIVILEGE("42501"),
  SYNTAX_ERROR("42601"),
  NAME_TOO_LONG("42622"),
  DUPLICATE_COLUMN("42701"),
  AMBIGUOUS_COLUMN("42702"),
  UNDEFINED_COLUMN("42703"),
  UNDEFINED_OBJECT("42704"),
  DUPLICATE_OBJECT("42710"),
  DUPLICATE_ALIAS("42712"),
  GROUPING_ERROR("42803"),
  DATATYPE_MISMATCH("42804"),
  WRONG_OBJECT_TYPE("42809"),
  INVALID_FOREIGN_KEY("42830"),
  CANNOT_COERCE("42846"),
  UNDEFINED_FUNCTION("42883"),
  GENERATED_ALWAYS("428C9"),
  RESERVED_NAME("42939"),
  UNDEFINED_TABLE("42P01"),

  DUPLICATE_SCHEMA("42P06"),
  DUPLICATE_TABLE("42P07"),
  INVALID_COLUMN_REFERENCE("42P10"),
  INVALID_TABLE_DEFINITION("42P16"),
  INVALID_OBJECT_DEFINITION("42P17"),

  INVALID_RECURSION("42P19"),
  WINDOWING_ERROR("42P20"),
  DISK_FULL("53100"),
  OUT_OF_MEMORY("53200"),
  TOO_MANY_CONNECTIONS("53300"),
  PROGRAM_LIMIT_EXCEEDED("54000"),
  STATEMENT_TOO_COMPLEX("54001"),
  TOO_MANY_COLUMNS("54011"),
  OBJECT_NOT_IN_PREREQUISITE_STATE("55000"),
  OBJECT_IN_USE("55006"),
  CANT_CHANGE_RUNTIME_PARAM("55P02"),
  LOCK_NOT_AVAILABLE("55P03"),
  QUERY_CANCELED("57014"),
  CANNOT_CONNECT_NOW("57P03"),
  SYSTEM_ERROR("58000"),
  IO_ERROR("58030"),
  INTERNAL_ERROR("XX000"),
  DATA_CORRUPTED("XX001");

  private final String code;

  SqlState(String code) {
    this.code = code;
  }

  /** The state that has this code. An unknown one is an internal error. */
  public static SqlState of(String code) {
    return Arrays.stream(values())
        .filter(state -> state.code.equals(code))
        .findAny()
        .orElse(INTERNAL_ERROR);
  }

  public String code() {
    return code;
  }

  public SQLException exception(String message) {
    return exception(message, null);
  }

  /** An exception of the subclass that JDBC gives to this state's class. */
  public SQLException exception(String message, @Nullable Throwable cause) {
    return switch (code.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, code, cause);
      case "0A" -> new SQLFeatureNotSupportedException(message, code, cause);
      case "22" -> new SQLDataException(message, code, cause);
      case "23" -> new SQLIntegrityConstraintViolationException(message, code, cause);
      case "28" -> new SQLInvalidAuthorizationSpecException(message, code, cause);
      case "40" -> new SQLTransactionRollbackException(message, code, cause);
      case "42" -> new SQLSyntaxErrorException(message, code, cause);
      default -> new SQLException(message, code, cause);
    };
  }
}
