package dev.tacitdb.cli.advise;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the designer proposes, as a script. Its comments hold nothing of the user's. */
public final class Advice {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final double BYTES_PER_MEBIBYTE = 1 << 20;

  private final List<String> lines = new ArrayList<>();
  private final Set<String> ddl = new LinkedHashSet<>();

  private Advice() {}

  /** An item's figures are what the others would lose or save without it. */
  static Advice of(long statements, List<Item> items, Prices prices, double mostBytes)
      throws SQLException {
    var advice = new Advice();
    double nanos = prices.nanos(items);
    double present = prices.nanos(List.of());
    advice.comment(
        "Expected time of %s, on one thread: %,.3f ms now, %,.3f ms as advised",
        Printable.count(statements, "statement"),
        present / NANOS_PER_MILLI,
        nanos / NANOS_PER_MILLI);
    advice.comment(
        "Space: %,.1f MiB now, %,.1f MiB as advised, %,.1f MiB allowed",
        prices.bytes(List.of()) / BYTES_PER_MEBIBYTE,
        prices.bytes(items) / BYTES_PER_MEBIBYTE,
        mostBytes / BYTES_PER_MEBIBYTE);
    if (items.isEmpty()) {
      advice.comment("No change would gain anything within that space and the allowed leakage");
    }
    for (Item item : items) {
      List<Item> others = items.stream().filter(other -> !other.equals(item)).toList();
      double gain = prices.nanos(others) - nanos;
      advice.lines.add("");
      advice.comment(
          "Gain: %,.3f ms (%.1f%%). Space: %+,.1f MiB. Leakage: %s",
          gain / NANOS_PER_MILLI,
          100 * gain / present,
          (prices.bytes(items) - prices.bytes(others)) / BYTES_PER_MEBIBYTE,
          item.leakage());
      item.ddl().stream()
          .filter(advice.ddl::add)
          .forEach(statement -> advice.lines.add(statement + ";"));
    }
    return advice;
  }

  public void print(PrintWriter out) {
    lines.forEach(out::println);
  }

  /** In one transaction, which a failure leaves to be rolled back as the connection closes. */
  public void apply(Connection connection, Progress progress) throws SQLException {
    progress.begin("Applying", "statement", ddl.size());
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      long done = 0;
      for (String change : ddl) {
        statement.execute(change);
        progress.reach(++done);
      }
    }
    connection.commit();
    progress.note("Applied " + Printable.count(ddl.size(), "statement"));
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is no dependency.
  private void comment(String format, Object... figures) {
    lines.add("-- " + String.format(Locale.ROOT, format, figures));
  }
}
