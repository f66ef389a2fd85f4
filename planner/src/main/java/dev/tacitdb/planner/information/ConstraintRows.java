package dev.tacitdb.planner.information;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of information_schema about constraints. */
final class ConstraintRows {
  static final Listing CONSTRAINTS =
      listing(
          """
          constraint_catalog constraint_schema constraint_name table_catalog table_schema table_name
          constraint_type is_deferrable initially_deferred enforced nulls_distinct
          """,
          ConstraintRows::constraint);

  static final Listing KEY_COLUMNS =
      listing(
          """
          constraint_catalog constraint_schema constraint_name table_catalog table_schema table_name
          column_name ordinal_position# position_in_unique_constraint#
          """,
          ConstraintRows::keyColumns);

  static final Listing REFERENCES =
      listing(
          """
          constraint_catalog constraint_schema constraint_name unique_constraint_catalog
          unique_constraint_schema unique_constraint_name match_option update_rule delete_rule
          """,
          ConstraintRows::reference);

  static final Listing USED_COLUMNS =
      listing(
          """
          table_catalog table_schema table_name column_name constraint_catalog constraint_schema
          constraint_name
          """,
          ConstraintRows::usedColumns);

  static final Listing CHECKS =
      listing(
          "constraint_catalog constraint_schema constraint_name check_clause",
          ConstraintRows::check);

  private enum Type {
    PRIMARY_KEY,
    UNIQUE,
    FOREIGN_KEY,
    CHECK
  }

  private record Parent(Catalog.Table table, Rules.Reference reference) {
    Catalog.Index key() {
      return table.uniqueKey(reference.parentColumns()).orElseThrow();
    }
  }

  private record Rule(
      Catalog.Table table,
      String name,
      Type type,
      List<Integer> columns,
      @Nullable Parent parent,
      @Nullable String clause) {
    Map<String, Object> row(Map<String, ?> details) {
      Map<String, Object> row =
          new HashMap<>(Map.of("constraint_name", name, "table_name", table.name()));
      row.putAll(details);
      return row;
    }
  }

  private ConstraintRows() {}

  private static Listing listing(String columns, Function<Rule, Stream<Map<String, ?>>> rows) {
    return new Listing(
        columns,
        visible ->
            visible
                .tables()
                .flatMap(table -> rules(table, visible.catalog()).stream())
                .flatMap(rows));
  }

  /** As in PostgreSQL, each NOT NULL is a check whose name is made of numbers. */
  private static List<Rule> rules(Catalog.Table table, Catalog catalog) {
    List<Rule> rules = new ArrayList<>();
    for (Catalog.Index key : table.allIndexes()) {
      if (key.constraint()) {
        Type type = key.name().equals(table.rules().keyName()) ? Type.PRIMARY_KEY : Type.UNIQUE;
        rules.add(new Rule(table, key.name(), type, key.columns(), null, null));
      }
    }
    for (Rules.ForeignKey key : table.rules().foreignKeys()) {
      var parent = new Parent(catalog.table(key.reference().parent()), key.reference());
      rules.add(
          new Rule(table, key.name(), Type.FOREIGN_KEY, key.reference().columns(), parent, null));
    }
    for (Rules.Check check : table.rules().checks()) {
      String condition =
          catalog.note(table.id()).text(Note.Topic.CONDITION, check.name()).orElseThrow();
      rules.add(
          new Rule(
              table, check.name(), Type.CHECK, check.columns(), null, "((" + condition + "))"));
    }
    for (int ordinal = 0; ordinal < table.columns().size(); ordinal++) {
      Catalog.Column column = table.columns().get(ordinal);
      if (!column.nullable()) {
        String name = "2200_%d_%d_not_null".formatted(table.id(), ordinal + 1);
        rules.add(
            new Rule(table, name, Type.CHECK, List.of(), null, column.name() + " IS NOT NULL"));
      }
    }
    return rules;
  }

  private static Stream<Map<String, ?>> constraint(Rule rule) {
    Map<String, Object> row =
        rule.row(Map.of("is_deferrable", false, "initially_deferred", false, "enforced", true));
    row.put("constraint_type", words(rule.type()));
    if (rule.type() == Type.UNIQUE) {
      row.put("nulls_distinct", true);
    }
    return Stream.of(row);
  }

  private static Stream<Map<String, ?>> keyColumns(Rule rule) {
    List<String> names =
        rule.type() == Type.CHECK ? List.of() : rule.table().columnNames(rule.columns());
    List<Map<String, ?>> rows = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Map<String, Object> row =
          rule.row(Map.of("column_name", names.get(i), "ordinal_position", i + 1));
      Parent parent = rule.parent();
      if (parent != null) {
        int referenced = parent.reference().parentColumns().get(i);
        row.put("position_in_unique_constraint", parent.key().columns().indexOf(referenced) + 1);
      }
      rows.add(row);
    }
    return rows.stream();
  }

  private static Stream<Map<String, ?>> reference(Rule rule) {
    return Stream.ofNullable(rule.parent())
        .map(
            parent ->
                rule.row(
                    Map.ofEntries(
                        Map.entry("unique_constraint_name", parent.key().name()),
                        Map.entry("match_option", "NONE"),
                        Map.entry("update_rule", words(parent.reference().onUpdate())),
                        Map.entry("delete_rule", words(parent.reference().onDelete())))));
  }

  /** A foreign key uses those of its parent. */
  private static Stream<Map<String, ?>> usedColumns(Rule rule) {
    Parent parent = rule.parent();
    Catalog.Table table = parent == null ? rule.table() : parent.table();
    return table
        .columnNames(parent == null ? rule.columns() : parent.reference().parentColumns())
        .stream()
        .map(name -> rule.row(Map.of("table_name", table.name(), "column_name", name)));
  }

  private static Stream<Map<String, ?>> check(Rule rule) {
    return Stream.ofNullable(rule.clause()).map(clause -> rule.row(Map.of("check_clause", clause)));
  }

  private static String words(Enum<?> choice) {
    return choice.name().replace('_', ' ');
  }
}
