package dev.tacitdb.planner.information;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.value.TypeNames;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlType;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table information_schema.columns. */
final class ColumnRows {
  static final Listing COLUMNS =
      new Listing(
          """
          table_catalog table_schema table_name column_name ordinal_position# column_default
          is_nullable data_type character_maximum_length# character_octet_length#
          numeric_precision# numeric_precision_radix# numeric_scale# datetime_precision#
          interval_type interval_precision# character_set_catalog character_set_schema
          character_set_name collation_catalog collation_schema collation_name domain_catalog
          domain_schema domain_name udt_catalog udt_schema udt_name scope_catalog scope_schema
          scope_name maximum_cardinality# dtd_identifier is_self_referencing is_identity
          identity_generation identity_start identity_increment identity_maximum identity_minimum
          identity_cycle is_generated generation_expression is_updatable
          """,
          visible -> visible.relations().flatMap(relation -> rows(relation, visible.catalog())));

  private static final int MOST_CHARACTER_BYTES = 4;

  private ColumnRows() {}

  static Map<String, Object> ofType(SqlType type) {
    Map<String, Object> row = new HashMap<>();
    row.put("data_type", TypeNames.standard(type));
    row.put("udt_schema", "pg_catalog");
    row.put("udt_name", TypeNames.internal(type));
    SqlType.Kind kind = type.kind();
    if (kind == SqlType.Kind.TEXT) {
      row.put("character_octet_length", Limits.TEXT_BYTES);
    } else if (kind.isText()) {
      row.put("character_maximum_length", type.precision());
      row.put("character_octet_length", type.precision() * MOST_CHARACTER_BYTES);
    } else if (kind.isExact() || kind.isFloat()) {
      row.put("numeric_precision", digits(type));
      row.put("numeric_precision_radix", kind == SqlType.Kind.DECIMAL ? 10 : 2);
    } else if (kind.hasSeconds() || kind == SqlType.Kind.DATE) {
      row.put("datetime_precision", type.places());
    }
    if (kind.isExact()) {
      row.put("numeric_scale", type.scale());
    }
    return row;
  }

  private static int digits(SqlType type) {
    return switch (type.kind()) {
      case SMALLINT -> Short.SIZE;
      case INTEGER -> Integer.SIZE;
      case BIGINT -> Long.SIZE;
      case REAL -> 24;
      case DOUBLE -> 53;
      default -> type.precision();
    };
  }

  private static Stream<Map<String, ?>> rows(Catalog.Relation relation, Catalog catalog) {
    return IntStream.range(0, relation.columns().size())
        .mapToObj(ordinal -> row(relation, ordinal, catalog));
  }

  private static Map<String, ?> row(Catalog.Relation relation, int ordinal, Catalog catalog) {
    Catalog.Column column = relation.columns().get(ordinal);
    Map<String, Object> row = ofType(column.type());
    row.put("table_name", relation.name());
    row.put("column_name", column.name());
    row.put("ordinal_position", ordinal + 1);
    row.put("is_nullable", column.nullable());
    row.put("dtd_identifier", Integer.toString(ordinal + 1));
    row.put("is_self_referencing", false);
    row.put("is_identity", false);
    row.put("identity_cycle", false);
    row.put("is_generated", "NEVER");
    row.put("is_updatable", relation instanceof Catalog.Table);
    if (relation instanceof Catalog.Table table) {
      table.rules().defaultOf(ordinal).ifPresent(rule -> addDefault(row, rule, catalog));
    }
    return row;
  }

  private static void addDefault(Map<String, Object> row, Rules.Default rule, Catalog catalog) {
    if (rule.identity() == Rules.Identity.NONE) {
      row.put("column_default", rule.text());
      return;
    }
    if (rule.identity() == Rules.Identity.STORED) {
      row.put("is_generated", "ALWAYS");
      row.put("generation_expression", rule.text());
      return;
    }
    SchemaChanges.SequenceOptions options = catalog.sequence(rule.sequences().get(0)).options();
    row.put("is_identity", true);
    row.put("identity_generation", rule.identity().name().replace('_', ' '));
    row.put("identity_start", Long.toString(options.start()));
    row.put("identity_increment", Long.toString(options.increment()));
    row.put("identity_maximum", Long.toString(options.most()));
    row.put("identity_minimum", Long.toString(options.least()));
    row.put("identity_cycle", options.cycles());
  }
}
