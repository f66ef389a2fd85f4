package dev.tacitdb.planner.view;

import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Stored tables as views know them: with the columns that they had then, under the names that they
 * had then.
 */
public final class ViewSources {
  private ViewSources() {}

  /** By their names in {@link Names#VIEW_SOURCES}. */
  public static Map<String, Catalog.Table> of(Catalog catalog) {
    Map<Integer, Catalog.Table> tables = new HashMap<>();
    catalog.tables().forEach(table -> tables.put(table.id(), table));
    Map<String, Catalog.Table> known = new HashMap<>();
    for (View view : catalog.views()) {
      for (View.Source source : view.sources()) {
        Catalog.Table table = tables.get(source.id());
        if (table != null) {
          known.put(Names.viewSource(view.id(), source.id()), asKnown(table, source.columns()));
        }
      }
    }
    return known;
  }

  private static Catalog.Table asKnown(Catalog.Table table, List<String> names) {
    List<Catalog.Column> columns =
        IntStream.range(0, names.size())
            .mapToObj(i -> table.columns().get(i).withName(names.get(i)))
            .toList();
    boolean hasKey = table.primaryKey().stream().allMatch(column -> column < names.size());
    return new Catalog.Table(
        table.id(), table.name(), columns, hasKey ? table.primaryKey() : List.of(), table.slots());
  }
}
