package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.jdbc.value.JdbcType;
import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.value.TypeNames;
import dev.tacitdb.protocol.SqlType;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** The listing of types. */
final class TypeListing {
  private static final Listing TYPES =
      new Listing(
          """
          TYPE_NAME DATA_TYPE# PRECISION# LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE#
          CASE_SENSITIVE? SEARCHABLE# UNSIGNED_ATTRIBUTE? FIXED_PREC_SCALE? AUTO_INCREMENT?
          LOCAL_TYPE_NAME MINIMUM_SCALE# MAXIMUM_SCALE# SQL_DATA_TYPE# SQL_DATETIME_SUB#
          NUM_PREC_RADIX#
          """);

  private TypeListing() {}

  /** Of two types with one code, tools take the first. */
  static ResultSet all() {
    return TYPES.of(
        TypeNames.ALL.stream()
            .sorted(Comparator.comparing(type -> JdbcType.of(type).code()))
            .map(TypeListing::row));
  }

  private static Map<String, ?> row(SqlType sample) {
    SqlType.Kind kind = sample.kind();
    JdbcType type = JdbcType.of(sample);
    boolean decimal = kind == SqlType.Kind.DECIMAL;
    Map<String, Object> row = new HashMap<>();
    row.put("TYPE_NAME", type.name());
    row.put("DATA_TYPE", type.code());
    row.put("PRECISION", kind.isText() ? Limits.TEXT_BYTES : type.precision());
    row.put("NULLABLE", DatabaseMetaData.typeNullable);
    row.put("CASE_SENSITIVE", kind.isText());
    row.put(
        "SEARCHABLE",
        kind.isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic);
    row.put("UNSIGNED_ATTRIBUTE", !type.isNumber());
    row.put("FIXED_PREC_SCALE", false);
    row.put("AUTO_INCREMENT", kind.isInteger());
    row.put("MINIMUM_SCALE", 0);
    row.put("MAXIMUM_SCALE", decimal ? SqlType.MAX_DECIMAL_DIGITS : sample.places());
    row.put("NUM_PREC_RADIX", 10);
    if (!type.isNumber() && kind != SqlType.Kind.BOOLEAN) {
      row.put("LITERAL_PREFIX", "'");
      row.put("LITERAL_SUFFIX", "'");
    }
    if (decimal || kind == SqlType.Kind.CHAR || kind == SqlType.Kind.VARCHAR) {
      row.put("CREATE_PARAMS", decimal ? "precision,scale" : "length");
    }
    return row;
  }
}
