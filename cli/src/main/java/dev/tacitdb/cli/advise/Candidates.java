package dev.tacitdb.cli.advise;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.plan.Expr;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lists the items that a workload might gain by, and that leak no more than is allowed. */
record Candidates(Workload workload, TableSamples samples, List<Allowance> allowances) {
  List<Item> all() throws SQLException {
    List<Usage> usages = new ArrayList<>();
    for (Workload.Entry entry : workload.entries()) {
      usages.addAll(Usage.of(entry, workload.present().catalog()));
    }
    Set<Item> items = new LinkedHashSet<>();
    for (Catalog.Table table : workload.present().catalog().tables()) {
      if (workload.entries().stream().anyMatch(entry -> entry.touches(table.id()))) {
        items.addAll(storages(table));
      }
    }
    var indexes = new IndexCandidates(samples, allowances);
    var expressions = new ExpressionCandidates(workload, allowances, indexes);
    for (Usage usage : usages) {
      items.addAll(indexes.of(usage));
      items.addAll(encodings(usage));
      items.addAll(expressions.of(usage));
    }
    return List.copyOf(items);
  }

  /** A plain index costs too little for an encrypted table's kind of storage to matter. */
  private static List<Item> storages(Catalog.Table table) {
    List<Item> items = new ArrayList<>();
    for (Catalog.Storage storage : Catalog.Storage.values()) {
      if (storage != table.storage() && !table.options().encrypted()) {
        String ddl = Item.setStorage(table, storage);
        Set<String> claims =
            storage == Catalog.Storage.LINEAR
                ? Set.of(Item.STORAGE, Item.TREES)
                : Set.of(Item.STORAGE);
        items.add(new Item(table.id(), List.of(ddl), Item.NO_LEAKAGE, 0, claims, Set.of()));
      }
    }
    return items;
  }

  /** For the columns that a filter reads, and for text, whose dictionary may save space. */
  private List<Item> encodings(Usage usage) {
    Catalog.Table table = usage.table();
    Set<Expr.Column> filtered = Expressions.columns(usage.filter());
    List<Item> items = new ArrayList<>();
    for (int column = 0; column < table.columns().size() && table.options().encrypted(); column++) {
      var read = new Expr.Column(column, table.typeAt(column));
      for (int kind = 1; kind <= Encoding.KINDS; kind++) {
        Encoding encoding = Encoding.of(kind);
        if ((filtered.contains(read) || read.type().kind().isText())
            && !table.rules().isGenerated(column)
            && Allowance.permits(allowances, table, column, encoding)) {
          items.add(encoding(table, column, encoding));
        }
      }
    }
    return items;
  }

  private static Item encoding(Catalog.Table table, int column, Encoding encoding) {
    String ddl =
        "ALTER TABLE %s ALTER COLUMN %s SET ENCODING %s"
            .formatted(
                Names.quoted(table.name()),
                Names.quoted(table.columns().get(column).name()),
                encoding);
    String own = "encoding " + column;
    return new Item(
        table.id(),
        List.of(ddl),
        Item.leakageOf(encoding),
        1 + Encoding.KINDS - encoding.kind(),
        encoding.hidesAnything() ? Set.of(own, Item.unveiled(column)) : Set.of(own),
        Set.of());
  }
}
