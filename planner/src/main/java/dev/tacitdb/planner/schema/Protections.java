package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.TableOptions;

/**
 * What a table's protection and encodings rule out. The engine refuses the same, but knows no
 * names.
 */
final class Protections {
  private Protections() {}

  static void requireConsistent(Catalog catalog) {
    for (Catalog.Table table : catalog.tables()) {
      if (table.options().encrypted()) {
        requireNoPadding(table);
        table.rules().foreignKeys().forEach(key -> requireEncryptedParent(catalog, table, key));
        table.allIndexes().forEach(index -> requireUnveiled(table, index));
        table.rules().generated().forEach(rule -> requireHidesItsInputs(table, rule));
      }
      table.columns().forEach(column -> requireEncodable(table, column));
    }
  }

  private static void requireEncodable(Catalog.Table table, Catalog.Column column) {
    if (column.encoding() == null) {
      return;
    }
    if (!table.options().encrypted()) {
      throw new Refusal(
          SqlState.INVALID_TABLE_DEFINITION,
          ("Column \"%s\" cannot have an encoding while table \"%s\" is oblivious, since a"
                  + " dictionary shows the host which rows match. It needs protection = 'encrypted'")
              .formatted(column.name(), table.name()));
    }
    if (column.type().kind() == SqlType.Kind.INTERVAL) {
      throw Refusal.unsupported("An encoding of type INTERVAL");
    }
  }

  private static void requireHidesItsInputs(Catalog.Table table, Rules.Default rule) {
    Encoding own = table.columns().get(rule.column()).encoding();
    for (int input : rule.inputs()) {
      if (own != null && !table.encodingAt(input).map(own::hidesAllOf).orElse(true)) {
        throw new Refusal(
            SqlState.INVALID_TABLE_DEFINITION,
            "The encoding of column \"%s\" would show what that of \"%s\", from which it is generated, hides"
                .formatted(
                    table.columns().get(rule.column()).name(), table.columns().get(input).name()));
      }
    }
  }

  private static void requireUnveiled(Catalog.Table table, Catalog.Index index) {
    for (int column : index.columns()) {
      if (table.isVeiled(column)) {
        throw new Refusal(
            SqlState.INVALID_TABLE_DEFINITION,
            ("Column \"%s\" cannot be in the key or index \"%s\", which would show the order and"
                    + " the frequencies that an encoding hides. Only ED1 allows that")
                .formatted(table.columns().get(column).name(), index.name()));
      }
    }
  }

  private static void requireNoPadding(Catalog.Table table) {
    TableOptions options = table.options();
    if (options.requiresPadded() || options.capacity() != TableOptions.NO_CAPACITY) {
      throw new Refusal(
          SqlState.INVALID_PARAMETER_VALUE,
          ("Table \"%s\" cannot have both protection = 'encrypted' and %s, since an encrypted"
                  + " table shows the host the sizes that padding would hide")
              .formatted(
                  table.name(), options.requiresPadded() ? "mode = 'padded'" : "a capacity"));
    }
  }

  private static void requireEncryptedParent(
      Catalog catalog, Catalog.Table child, Rules.ForeignKey key) {
    Catalog.Table parent = catalog.table(key.reference().parent());
    if (!parent.options().encrypted()) {
      throw new Refusal(
          SqlState.INVALID_TABLE_DEFINITION,
          ("Encrypted table \"%s\" cannot have the foreign key \"%s\" to oblivious table \"%s\","
                  + " whose keys it would expose. Give both one protection, or drop the key")
              .formatted(child.name(), key.name(), parent.name()));
    }
  }
}
