package dev.tacitdb.planner.optimize;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.List;

/** A schema of three columns a table. Its slot counts are large, so that choices matter. */
final class Clinic {
  static final Catalog.Table WARD = table(1, "ward", 1, 200, "id", "floor", "beds");
  static final Catalog.Table PATIENT = table(2, "patient", 1, 100_000, "id", "ward", "age");
  static final Catalog.Table VISIT = table(3, "visit", 2, 2_000_000, "patient", "number", "fee");
  static final Catalog.Table NOTE = table(4, "note", 0, 500_000, "patient", "ward", "length");
  static final Catalog CATALOG = new Catalog(1, List.of(WARD, PATIENT, VISIT, NOTE));

  /** The same tables, with an index on their last two columns and one on the last. */
  static final Catalog INDEXED =
      new Catalog(1, CATALOG.tables().stream().map(Clinic::indexed).toList());

  private Clinic() {}

  static Catalog.Table withIndexes(
      Catalog.Table table, Catalog.Storage storage, List<Catalog.Index> indexes) {
    return new Catalog.Table(
        table.id(),
        table.name(),
        table.columns(),
        table.primaryKey(),
        table.slots(),
        table.options().withStorage(storage),
        indexes,
        table.rules());
  }

  private static Catalog.Table indexed(Catalog.Table table) {
    return withIndexes(
        table,
        Catalog.Storage.INDEXED,
        List.of(
            new Catalog.Index("pair", List.of(1, 2), false),
            new Catalog.Index("last", List.of(2), false)));
  }

  private static Catalog.Table table(
      int id, String name, int keyColumns, long slots, String... names) {
    List<Catalog.Column> columns = new ArrayList<>();
    for (String column : names) {
      columns.add(new Catalog.Column(column, SqlType.INTEGER, columns.size() >= keyColumns, 1));
    }
    return new Catalog.Table(id, name, columns, Rel.all(keyColumns), slots);
  }
}
