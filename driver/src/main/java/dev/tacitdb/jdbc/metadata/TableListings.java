package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.planner.access.Privilege;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.information.TablePrivilege;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.View;
import java.sql.ResultSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The listings of tables, views and sequences, and of the privileges on them. */
final class TableListings {
  /** A tool that names no types expects things that it can query, which a sequence is not. */
  static final List<String> USUAL_TYPES = List.of(Type.TABLE.name(), Type.VIEW.name());

  private static final Listing TYPES = new Listing("TABLE_TYPE");
  private static final Listing TABLES =
      new Listing(
          """
          TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
          SELF_REFERENCING_COL_NAME REF_GENERATION
          """);
  private static final Listing PRIVILEGES =
      new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
  private static final Listing COLUMN_PRIVILEGES =
      new Listing(
          "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");

  private static final Set<Privilege> ON_COLUMNS =
      Set.of(Privilege.SELECT, Privilege.INSERT, Privilege.UPDATE, Privilege.REFERENCES);

  /** In the order of their names, as JDBC lists them. */
  private enum Type {
    SEQUENCE,
    TABLE,
    VIEW
  }

  private record Item(Type type, int id, String name) {}

  private TableListings() {}

  static ResultSet types() {
    return TYPES.of(Stream.of(Type.values()).map(type -> Map.of("TABLE_TYPE", type.name())));
  }

  static ResultSet tables(Catalog catalog, Predicate<String> named, List<String> types) {
    return TABLES.of(
        Stream.concat(
                catalog.relations().stream()
                    .map(
                        r ->
                            new Item(r instanceof View ? Type.VIEW : Type.TABLE, r.id(), r.name())),
                catalog.sequences().stream().map(s -> new Item(Type.SEQUENCE, s.id(), s.name())))
            .filter(item -> named.test(item.name()) && types.contains(item.type().name()))
            .sorted(Comparator.comparing(Item::type).thenComparing(Item::name))
            .map(item -> row(item, catalog.note(item.id()))));
  }

  static ResultSet privileges(Catalog catalog, Stream<Catalog.Relation> relations) {
    return PRIVILEGES.of(
        relations.flatMap(relation -> held(catalog, relation).map(held -> row(relation, held))));
  }

  /** Each column has those of its table. */
  static ResultSet columnPrivileges(
      Catalog catalog, Stream<Catalog.Relation> relations, NamePattern pattern) {
    return COLUMN_PRIVILEGES.of(
        relations.flatMap(
            relation ->
                relation.columnNames().stream()
                    .filter(pattern::matches)
                    .sorted()
                    .flatMap(column -> rows(catalog, relation, column))));
  }

  private static Stream<Map<String, ?>> rows(
      Catalog catalog, Catalog.Relation relation, String column) {
    return held(catalog, relation)
        .filter(held -> ON_COLUMNS.contains(held.privilege()))
        .map(
            held -> {
              Map<String, Object> row = row(relation, held);
              row.put("COLUMN_NAME", column);
              return row;
            });
  }

  private static Stream<TablePrivilege> held(Catalog catalog, Catalog.Relation relation) {
    return TablePrivilege.on(relation, catalog)
        .sorted(Comparator.comparing(held -> held.privilege().name()));
  }

  private static Map<String, ?> row(Item item, Note note) {
    Map<String, Object> row = Listing.row(item.name(), Map.of("TABLE_TYPE", item.type().name()));
    note.text(Note.Topic.COMMENT).ifPresent(text -> row.put("REMARKS", text));
    return row;
  }

  private static Map<String, Object> row(Catalog.Relation relation, TablePrivilege held) {
    return Listing.row(
        relation.name(),
        Map.ofEntries(
            Map.entry("GRANTOR", UserNames.OWNER),
            Map.entry("GRANTEE", held.grantee()),
            Map.entry("PRIVILEGE", held.privilege().name()),
            Map.entry("IS_GRANTABLE", held.isGrantable() ? "YES" : "NO")));
  }
}
