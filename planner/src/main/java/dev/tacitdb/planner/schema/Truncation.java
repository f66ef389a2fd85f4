package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.TreeSet;

/** TRUNCATE. */
record Truncation(SchemaEdit schema, Statement.Truncate statement) {
  void run() {
    Catalog catalog = schema.catalog();
    Set<Integer> ids = new TreeSet<>();
    statement.tables().forEach(name -> ids.add(new Namespace(catalog).table(name).id()));
    Deque<Integer> parents = new ArrayDeque<>(ids);
    while (!parents.isEmpty()) {
      int parent = parents.remove();
      for (Catalog.Table child : catalog.tables()) {
        if (refersTo(child, parent) && ids.add(child.id())) {
          requireCascade(child, catalog.table(parent));
          parents.add(child.id());
        }
      }
    }
    ids.forEach(schema::truncate);
    for (Catalog.Sequence sequence : catalog.sequences()) {
      if (statement.restartsIdentity() && ids.contains(sequence.owner())) {
        schema.restart(sequence.id(), sequence.options().start());
      }
    }
  }

  private static boolean refersTo(Catalog.Table child, int parent) {
    return child.rules().foreignKeys().stream().anyMatch(key -> key.reference().parent() == parent);
  }

  private void requireCascade(Catalog.Table child, Catalog.Table parent) {
    if (!statement.cascades()) {
      throw new Refusal(
          SqlState.FEATURE_NOT_SUPPORTED,
          "Table \"%s\" refers to \"%s\". Truncate both at once, or add CASCADE"
              .formatted(child.name(), parent.name()));
    }
  }
}
