package dev.tacitdb.planner.information;

import dev.tacitdb.planner.access.Privilege;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.View;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of information_schema, with PostgreSQL's columns. */
public final class InformationSchema {
  /** What current_database() gives. */
  public static final String DATABASE = "tacit";

  private static final Listing SCHEMATA =
      new Listing(
          """
          catalog_name schema_name schema_owner default_character_set_catalog
          default_character_set_schema default_character_set_name sql_path
          """,
          visible ->
              Stream.of(Names.INFORMATION_SCHEMA, Names.SCHEMA)
                  .map(name -> Map.of("schema_name", name, "schema_owner", UserNames.OWNER)));

  private static final Listing TABLES =
      new Listing(
          """
          table_catalog table_schema table_name table_type self_referencing_column_name
          reference_generation user_defined_type_catalog user_defined_type_schema
          user_defined_type_name is_insertable_into is_typed commit_action
          """,
          visible -> visible.relations().map(InformationSchema::table));

  private static final Listing VIEWS =
      new Listing(
          """
          table_catalog table_schema table_name view_definition check_option is_updatable
          is_insertable_into is_trigger_updatable is_trigger_deletable is_trigger_insertable_into
          """,
          visible ->
              visible.relations().filter(View.class::isInstance).map(view -> view((View) view)));

  private static final Listing SEQUENCES =
      new Listing(
          """
          sequence_catalog sequence_schema sequence_name data_type numeric_precision#
          numeric_precision_radix# numeric_scale# start_value minimum_value maximum_value increment
          cycle_option
          """,
          InformationSchema::sequences);

  private static final Listing PRIVILEGES =
      new Listing(
          """
          grantor grantee table_catalog table_schema table_name privilege_type is_grantable
          with_hierarchy
          """,
          visible -> visible.relations().flatMap(relation -> privileges(relation, visible)));

  private static final Map<String, Listing> LISTINGS =
      Map.ofEntries(
          Map.entry("schemata", SCHEMATA),
          Map.entry("tables", TABLES),
          Map.entry("views", VIEWS),
          Map.entry("sequences", SEQUENCES),
          Map.entry("table_privileges", PRIVILEGES),
          Map.entry("role_table_grants", PRIVILEGES),
          Map.entry("columns", ColumnRows.COLUMNS),
          Map.entry("table_constraints", ConstraintRows.CONSTRAINTS),
          Map.entry("key_column_usage", ConstraintRows.KEY_COLUMNS),
          Map.entry("referential_constraints", ConstraintRows.REFERENCES),
          Map.entry("constraint_column_usage", ConstraintRows.USED_COLUMNS),
          Map.entry("check_constraints", ConstraintRows.CHECKS));

  private InformationSchema() {}

  /** A query that gives a table's rows, and reads no other. */
  public static String query(String table, Catalog catalog, String user) {
    Listing listing = LISTINGS.get(table);
    if (listing == null) {
      throw Refusal.unsupported(Names.INFORMATION_SCHEMA + "." + table);
    }
    return listing.query(new Visible(catalog, user));
  }

  private static Map<String, ?> table(Catalog.Relation relation) {
    boolean stored = relation instanceof Catalog.Table;
    return Map.ofEntries(
        Map.entry("table_name", relation.name()),
        Map.entry("table_type", stored ? "BASE TABLE" : "VIEW"),
        Map.entry("is_insertable_into", stored),
        Map.entry("is_typed", false));
  }

  private static Map<String, ?> view(View view) {
    return Map.ofEntries(
        Map.entry("table_name", view.name()),
        Map.entry("view_definition", view.query()),
        Map.entry("check_option", "NONE"),
        Map.entry("is_updatable", false),
        Map.entry("is_insertable_into", false),
        Map.entry("is_trigger_updatable", false),
        Map.entry("is_trigger_deletable", false),
        Map.entry("is_trigger_insertable_into", false));
  }

  /** That of an identity column is shown with the column. */
  private static Stream<Map<String, ?>> sequences(Visible visible) {
    Set<Integer> identities =
        visible.catalog().tables().stream()
            .flatMap(table -> table.rules().defaults().stream())
            .filter(rule -> rule.identity().counts())
            .flatMap(rule -> rule.sequences().stream())
            .collect(Collectors.toSet());
    return visible
        .sequences()
        .filter(sequence -> !identities.contains(sequence.id()))
        .map(sequence -> sequence(sequence, visible.catalog().typeOf(sequence)));
  }

  private static Map<String, ?> sequence(Catalog.Sequence sequence, SqlType type) {
    SchemaChanges.SequenceOptions options = sequence.options();
    Map<String, Object> row = ColumnRows.ofType(type);
    row.put("sequence_name", sequence.name());
    row.put("start_value", Long.toString(options.start()));
    row.put("minimum_value", Long.toString(options.least()));
    row.put("maximum_value", Long.toString(options.most()));
    row.put("increment", Long.toString(options.increment()));
    row.put("cycle_option", options.cycles());
    return row;
  }

  private static Stream<Map<String, ?>> privileges(Catalog.Relation relation, Visible visible) {
    return TablePrivilege.on(relation, visible.catalog())
        .filter(held -> !held.isGrantable() || visible.user().equals(UserNames.OWNER))
        .map(
            held ->
                Map.ofEntries(
                    Map.entry("grantor", UserNames.OWNER),
                    Map.entry("grantee", held.grantee()),
                    Map.entry("table_name", relation.name()),
                    Map.entry("privilege_type", held.privilege().name()),
                    Map.entry("is_grantable", held.isGrantable()),
                    Map.entry("with_hierarchy", held.privilege() == Privilege.SELECT)));
  }
}
