package dev.tacitdb.driver.session;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.message.Fault;

/** The rest of the message for a fault of padded mode: the bound's value, and what to do. */
final class PaddedFaults {
  private static final String RECONNECT = ". Connect again with mode=padded in the URL";
  private static final String RAISE = ". Raise it in the URL, or narrow the statement";

  private PaddedFaults() {}

  /** Empty for any other fault. */
  static String advice(Fault fault, int detail, Catalog catalog, Mode mode) {
    return switch (fault) {
      case RESULT_BOUND -> " = " + mode.maxResultRows() + RAISE;
      case JOIN_BOUND -> joinBound(mode) + RAISE;
      case CASCADE_BOUND ->
          " = %d, in table \"%s\"%s"
              .formatted(mode.maxResultRows(), catalog.table(detail).name(), RAISE);
      case CASCADE_DEPTH -> ". Change the rows at the far end of the chain first";
      case CAPACITY -> capacity(catalog.table(detail));
      case USER_MUST_PAD -> RECONNECT;
      case TABLE_MUST_PAD -> ": \"" + catalog.table(detail).name() + "\"" + RECONNECT;
      default -> "";
    };
  }

  static String textGrowth(Catalog.Table table, int ordinal) {
    Catalog.Column column = table.columns().get(ordinal);
    return (": \"%s\" of table \"%s\". To widen it first, assign it a constant of the length that"
            + " you need, in an UPDATE that matches no row")
        .formatted(column.name(), table.name());
  }

  private static String joinBound(Mode mode) {
    return mode.maxJoinRows() == Mode.DEFAULT
        ? ", by default " + Mode.JOIN_GROWTH + " times the slots of its inputs"
        : " = " + mode.maxJoinRows();
  }

  private static String capacity(Catalog.Table table) {
    return " = %d: \"%s\". Delete rows, or choose a larger one with ALTER TABLE ... SET (capacity = N)"
        .formatted(table.options().capacity(), table.name());
  }
}
