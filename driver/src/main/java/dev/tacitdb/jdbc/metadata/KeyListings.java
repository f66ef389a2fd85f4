package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The listings of keys and indexes. */
final class KeyListings {
  private static final Listing PRIMARY_KEYS =
      new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ# PK_NAME");
  private static final Listing INDEXES =
      new Listing(
          """
      TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE? INDEX_QUALIFIER INDEX_NAME TYPE#
      ORDINAL_POSITION# COLUMN_NAME ASC_OR_DESC CARDINALITY# PAGES# FILTER_CONDITION
      """);
  private static final Listing FOREIGN_KEYS =
      new Listing(
          """
      PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
      FKCOLUMN_NAME KEY_SEQ# UPDATE_RULE# DELETE_RULE# FK_NAME PK_NAME DEFERRABILITY#
      """);

  /** A foreign key, with the tables at its ends. */
  record Link(Catalog.Table parent, Catalog.Table child, Rules.ForeignKey key) {}

  private KeyListings() {}

  /** In the order of the columns' names, as JDBC asks. */
  static ResultSet primaryKeys(Stream<Catalog.Table> tables) {
    return PRIMARY_KEYS.of(
        tables.flatMap(
            table -> {
              List<String> key = table.columnNames(table.primaryKey());
              return key.stream().sorted().map(name -> keyRow(table, name, key.indexOf(name)));
            }));
  }

  /** Each table's unique indexes come first, its primary key among them. */
  static ResultSet indexes(Stream<Catalog.Table> tables, boolean onlyUnique) {
    return INDEXES.of(
        tables.flatMap(
            table ->
                table.allIndexes().stream()
                    .filter(index -> index.unique() || !onlyUnique)
                    .sorted(
                        Comparator.comparing((Catalog.Index index) -> !index.unique())
                            .thenComparing(Catalog.Index::name))
                    .flatMap(index -> rows(table, index))));
  }

  /** In the order of one end's names, with the columns of each key together. */
  static ResultSet foreignKeys(
      Catalog catalog, Predicate<Link> wanted, Function<Link, Catalog.Table> end) {
    return FOREIGN_KEYS.of(
        catalog.tables().stream()
            .flatMap(
                child ->
                    child.rules().foreignKeys().stream()
                        .map(key -> new Link(catalog.table(key.reference().parent()), child, key)))
            .filter(wanted)
            .sorted(
                Comparator.comparing((Link link) -> end.apply(link).name())
                    .thenComparing(link -> link.key().name()))
            .flatMap(KeyListings::rows));
  }

  private static Map<String, ?> keyRow(Catalog.Table table, String column, int position) {
    return Listing.row(
        table.name(),
        Map.of("COLUMN_NAME", column, "KEY_SEQ", position + 1, "PK_NAME", table.rules().keyName()));
  }

  private static Stream<Map<String, ?>> rows(Catalog.Table table, Catalog.Index index) {
    List<String> columns = table.columnNames(index.columns());
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                Map.of(
                    "TABLE_SCHEM",
                    Product.SCHEMA,
                    "TABLE_NAME",
                    table.name(),
                    "NON_UNIQUE",
                    !index.unique(),
                    "INDEX_NAME",
                    index.name(),
                    "TYPE",
                    (int) DatabaseMetaData.tableIndexOther,
                    "ORDINAL_POSITION",
                    i + 1,
                    "COLUMN_NAME",
                    columns.get(i),
                    "ASC_OR_DESC",
                    "A",
                    "CARDINALITY",
                    (int) table.slots(),
                    "PAGES",
                    0));
  }

  private static Stream<Map<String, ?>> rows(Link link) {
    Rules.Reference reference = link.key().reference();
    List<String> parentColumns = link.parent().columnNames(reference.parentColumns());
    List<String> columns = link.child().columnNames(reference.columns());
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                Map.ofEntries(
                    Map.entry("PKTABLE_SCHEM", Product.SCHEMA),
                    Map.entry("PKTABLE_NAME", link.parent().name()),
                    Map.entry("PKCOLUMN_NAME", parentColumns.get(i)),
                    Map.entry("FKTABLE_SCHEM", Product.SCHEMA),
                    Map.entry("FKTABLE_NAME", link.child().name()),
                    Map.entry("FKCOLUMN_NAME", columns.get(i)),
                    Map.entry("KEY_SEQ", i + 1),
                    Map.entry("UPDATE_RULE", code(reference.onUpdate())),
                    Map.entry("DELETE_RULE", code(reference.onDelete())),
                    Map.entry("FK_NAME", link.key().name()),
                    Map.entry(
                        "PK_NAME",
                        link.parent().uniqueKey(reference.parentColumns()).orElseThrow().name()),
                    Map.entry("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable)));
  }

  private static int code(Rules.Action action) {
    return switch (action) {
      case NO_ACTION -> DatabaseMetaData.importedKeyNoAction;
      case RESTRICT -> DatabaseMetaData.importedKeyRestrict;
      case CASCADE -> DatabaseMetaData.importedKeyCascade;
      case SET_NULL -> DatabaseMetaData.importedKeySetNull;
      case SET_DEFAULT -> DatabaseMetaData.importedKeySetDefault;
    };
  }
}
