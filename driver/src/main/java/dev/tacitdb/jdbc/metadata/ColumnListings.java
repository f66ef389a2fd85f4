package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.jdbc.value.JdbcType;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The listings of columns. */
final class ColumnListings {
  private static final Listing COLUMNS =
      new Listing(
          """
          TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE#
          BUFFER_LENGTH# DECIMAL_DIGITS# NUM_PREC_RADIX# NULLABLE# REMARKS COLUMN_DEF SQL_DATA_TYPE#
          SQL_DATETIME_SUB# CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE SCOPE_CATALOG
          SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE# IS_AUTOINCREMENT IS_GENERATEDCOLUMN
          """);

  static final Listing ROW_IDENTIFIERS =
      new Listing(
          """
          SCOPE# COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH# DECIMAL_DIGITS#
          PSEUDO_COLUMN#
          """);

  private ColumnListings() {}

  static ResultSet columns(
      Catalog catalog, Stream<Catalog.Relation> relations, NamePattern pattern) {
    return COLUMNS.of(
        relations.flatMap(
            relation ->
                IntStream.range(0, relation.columns().size())
                    .filter(ordinal -> pattern.matches(relation.columns().get(ordinal).name()))
                    .mapToObj(ordinal -> row(relation, ordinal, catalog.note(relation.id())))));
  }

  /** The primary key, or else the first unique key that has no NULLs. */
  static ResultSet bestRowIdentifier(Stream<Catalog.Table> tables, int scope) {
    return ROW_IDENTIFIERS.of(
        tables.flatMap(
            table ->
                table.allIndexes().stream()
                    .filter(Catalog.Index::unique)
                    .map(key -> key.columns().stream().map(table.columns()::get).toList())
                    .filter(key -> key.stream().noneMatch(Catalog.Column::nullable))
                    .limit(1)
                    .flatMap(List::stream)
                    .map(column -> identifierRow(table, column, scope))));
  }

  private static Map<String, ?> identifierRow(
      Catalog.Table table, Catalog.Column column, int scope) {
    Map<String, Object> row = typed(table, column);
    row.put("SCOPE", scope);
    row.put("PSEUDO_COLUMN", DatabaseMetaData.bestRowNotPseudo);
    return row;
  }

  private static Map<String, ?> row(Catalog.Relation relation, int ordinal, Note note) {
    Catalog.Column column = relation.columns().get(ordinal);
    Optional<Rules.Default> rule =
        relation instanceof Catalog.Table table
            ? table.rules().defaultOf(ordinal)
            : Optional.empty();
    boolean counts = rule.filter(given -> !given.sequences().isEmpty()).isPresent();
    Map<String, Object> row = typed(relation, column);
    row.put(
        "NULLABLE",
        column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls);
    row.put("ORDINAL_POSITION", ordinal + 1);
    row.put("IS_NULLABLE", column.nullable() ? "YES" : "NO");
    row.put("IS_AUTOINCREMENT", counts ? "YES" : "NO");
    boolean generated = rule.filter(given -> given.identity() == Rules.Identity.STORED).isPresent();
    row.put("IS_GENERATEDCOLUMN", generated ? "YES" : "NO");
    rule.filter(given -> !given.identity().counts())
        .ifPresent(given -> row.put("COLUMN_DEF", given.text()));
    note.text(Note.Topic.COLUMN_COMMENT, column.name()).ifPresent(text -> row.put("REMARKS", text));
    return row;
  }

  private static Map<String, Object> typed(Catalog.Relation relation, Catalog.Column column) {
    JdbcType type = JdbcType.of(column.type());
    return Listing.row(
        relation.name(),
        Map.ofEntries(
            Map.entry("COLUMN_NAME", column.name()),
            Map.entry("DATA_TYPE", type.code()),
            Map.entry("TYPE_NAME", type.name()),
            Map.entry("COLUMN_SIZE", type.precision()),
            Map.entry("CHAR_OCTET_LENGTH", type.precision()),
            Map.entry("DECIMAL_DIGITS", type.scale()),
            Map.entry("NUM_PREC_RADIX", 10)));
  }
}
