package dev.tacitdb.driver.session;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;

/** Words for a fault, with the names that only the driver can add. */
final class Faults {
  private Faults() {}

  static SQLException explain(Fault fault, int detail, Plan.Sink sink, Catalog catalog) {
    String where =
        switch (fault) {
          case NULL_VALUE -> inColumn(catalog.table(writtenTable(sink)), detail);
          case DUPLICATE_KEY -> inKey(catalog.table(detail));
          default -> "";
        };
    return fault.state().exception(fault.message() + where);
  }

  private static int writtenTable(Plan.Sink sink) {
    return sink instanceof Plan.Update update ? update.table() : ((Plan.Insert) sink).table();
  }

  private static String inColumn(Catalog.Table table, int column) {
    return " in column \"%s\" of table \"%s\""
        .formatted(table.columns().get(column).name(), table.name());
  }

  private static String inKey(Catalog.Table table) {
    String key =
        table.primaryKey().stream()
            .map(column -> table.columns().get(column).name())
            .collect(joining(", "));
    return " (%s) in table \"%s\"".formatted(key, table.name());
  }
}
