package dev.tacitdb.cli.advise;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.evaluate.Evaluator;
import dev.tacitdb.planner.optimize.Samples;
import dev.tacitdb.planner.optimize.access.StoredPlanes;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Selectivity;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some random rows of every table. They are drawn obliviously, and alike for any workload. */
final class TableSamples implements Samples {
  private static final int MOST_ROWS = 10_000;
  private static final int MOST_WORDS = 1 << 22;

  private final Map<Integer, List<List<@Nullable Object>>> rows = new HashMap<>();
  private final Map<List<Object>, OptionalDouble> shares = new HashMap<>();

  void draw(Connection connection, Catalog catalog, Progress progress) {
    progress.begin("Sampling", "table", catalog.tables().size());
    for (Catalog.Table table : catalog.tables()) {
      try {
        rows.put(table.id(), draw(connection, table));
      } catch (SQLException e) {
        progress.note("No sample of " + table.name() + ", so sizes are guessed: " + e.getMessage());
      }
      progress.reach(rows.size());
    }
    shares.clear();
  }

  @Override
  public OptionalDouble share(Catalog.Table table, List<Expr> conjuncts, Rows parameters) {
    return shares.computeIfAbsent(
        List.of(table.id(), conjuncts, parameters), key -> estimate(table, conjuncts, parameters));
  }

  /** In the whole table, by the estimator of Haas and Stokes. With no sample, one for each row. */
  double distinct(Catalog.Table table, int ordinal) {
    List<List<@Nullable Object>> sample = rows.getOrDefault(table.id(), List.of());
    double slots = (double) table.slots();
    if (sample.isEmpty()) {
      return Math.max(1, slots);
    }
    Collection<Long> counts =
        sample.stream()
            .map(row -> Optional.ofNullable(row.get(ordinal)))
            .collect(groupingBy(identity(), counting()))
            .values();
    double once = (double) counts.stream().filter(count -> count == 1).count();
    double drawn = sample.size();
    return drawn * counts.size() / (drawn - once + once * drawn / slots);
  }

  private OptionalDouble estimate(Catalog.Table table, List<Expr> conjuncts, Rows parameters) {
    List<List<@Nullable Object>> sample = rows.getOrDefault(table.id(), List.of());
    List<Expr> known = conjuncts.stream().filter(each -> isKnown(each, parameters)).toList();
    List<Expr> unknown = conjuncts.stream().filter(each -> !known.contains(each)).toList();
    if (sample.isEmpty()) {
      return OptionalDouble.empty();
    }
    try {
      var passes = new Evaluator(parameters).condition(Conjuncts.condition(known));
      double hits = (double) sample.stream().filter(passes).count();
      double share =
          hits > 0 ? hits / sample.size() : Math.min(0.5 / sample.size(), guess(table, known));
      return OptionalDouble.of(share * guess(table, unknown));
    } catch (Refusal failedOnSomeRow) {
      return OptionalDouble.empty();
    }
  }

  private double guess(Catalog.Table table, List<Expr> conjuncts) {
    double share = 1;
    for (Expr conjunct : conjuncts) {
      Set<Expr.Column> read = Expressions.columns(conjunct);
      share *=
          conjunct instanceof Expr.Call call
                  && call.operator() == Operator.EQUAL
                  && read.size() == 1
              ? 1 / distinct(table, read.iterator().next().index())
              : Selectivity.of(List.of(conjunct));
    }
    return share;
  }

  /** A question mark has no value here. */
  private static boolean isKnown(Expr conjunct, Rows parameters) {
    List<Rows.Column> given = parameters.columns();
    return Expr.sequences(conjunct).findAny().isEmpty()
        && Expr.terms(conjunct)
            .noneMatch(
                term ->
                    term instanceof Expr.Parameter p
                        && (p.index() >= given.size()
                            || given.get(p.index()).values().get(0) == null));
  }

  private static List<List<@Nullable Object>> draw(Connection connection, Catalog.Table table)
      throws SQLException {
    double wanted = Math.min(MOST_ROWS, MOST_WORDS / StoredPlanes.ofRow(table));
    String query =
        "SELECT /*+ NoPlain */ * FROM %s WHERE random() < ? LIMIT %d"
            .formatted(Names.quoted(table.name()), 2 * (long) wanted);
    List<List<@Nullable Object>> sample = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setDouble(1, wanted / (double) Math.max(1, table.slots()));
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          List<@Nullable Object> row = new ArrayList<>();
          for (Catalog.Column column : table.columns()) {
            String text = result.getString(row.size() + 1);
            row.add(text == null ? null : Conversion.cast(column.type(), text));
          }
          sample.add(row);
        }
      }
    }
    return sample;
  }
}
