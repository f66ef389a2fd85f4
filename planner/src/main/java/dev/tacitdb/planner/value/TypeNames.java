package dev.tacitdb.planner.value;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import java.util.List;
import java.util.Locale;

/** What PostgreSQL calls the types. */
public final class TypeNames {
  /** One type of each kind that a column can have. */
  public static final List<SqlType> ALL =
      List.of(
          SqlType.BOOLEAN,
          SqlType.SMALLINT,
          SqlType.INTEGER,
          SqlType.BIGINT,
          SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 0),
          SqlType.REAL,
          SqlType.DOUBLE,
          SqlType.character(1),
          SqlType.varchar(1),
          SqlType.TEXT,
          SqlType.DATE,
          SqlType.TIME,
          SqlType.TIMESTAMP,
          SqlType.TIMESTAMPTZ,
          SqlType.INTERVAL,
          SqlType.UUID,
          SqlType.BYTEA);

  private TypeNames() {}

  /** As in pg_type: {@code int4}, {@code timestamptz}. */
  public static String internal(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "bool";
      case SMALLINT -> "int2";
      case INTEGER -> "int4";
      case BIGINT -> "int8";
      case DECIMAL -> "numeric";
      case REAL -> "float4";
      case DOUBLE -> "float8";
      case CHAR -> "bpchar";
      default -> type.kind().name().toLowerCase(Locale.ROOT);
    };
  }

  /** As in information_schema: {@code integer}, {@code timestamp with time zone}. */
  public static String standard(SqlType type) {
    return spelled(type.kind(), "");
  }

  /** As in a dump: {@code numeric(8,2)}, {@code timestamp(3) with time zone}. */
  public static String declared(SqlType type) {
    Kind kind = type.kind();
    if (kind == Kind.DECIMAL) {
      return spelled(kind, "(" + type.precision() + "," + type.scale() + ")");
    }
    if (type.precision() == 0 || kind == Kind.BYTEA) {
      return standard(type);
    }
    return kind == Kind.INTERVAL
        ? type.toString().toLowerCase(Locale.ROOT)
        : spelled(kind, "(" + (kind.isText() ? type.precision() : type.places()) + ")");
  }

  private static String spelled(Kind kind, String size) {
    return switch (kind) {
      case DECIMAL -> "numeric" + size;
      case DOUBLE -> "double precision";
      case CHAR -> "character" + size;
      case VARCHAR -> "character varying" + size;
      case TIME -> "time" + size + " without time zone";
      case TIMESTAMP -> "timestamp" + size + " without time zone";
      case TIMESTAMPTZ -> "timestamp" + size + " with time zone";
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }
}
