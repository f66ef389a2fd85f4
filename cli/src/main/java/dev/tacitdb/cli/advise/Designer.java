package dev.tacitdb.cli.advise;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.jdbc.TacitConnection;
import dev.tacitdb.planner.WhatIf;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Lists candidates, prices each with the planner, and chooses under the budget of space. The
 * integer program's solution is priced whole, and loses the items that gain too little, unless they
 * make room for others. The rest are the advice, unless the greedy choice is quicker.
 */
public final class Designer {
  /** Items may take more together than apart, and the program is then solved with less room. */
  private static final int MOST_SOLUTIONS = 8;

  /** Of the workload's time. An item that gains less is not worth its leakage or its rewrite. */
  private static final double LEAST_GAIN = 0.001;

  private Designer() {}

  public static Advice advise(
      Connection connection, Mode mode, AdviceOptions options, Progress progress)
      throws IOException, SQLException {
    Catalog catalog = connection.unwrap(TacitConnection.class).catalog();
    for (Allowance allowance : options.allowances) {
      if (!allowance.namesAnyOf(catalog)) {
        throw SqlState.UNDEFINED_COLUMN.exception(
            "--allow names no column: " + allowance.table() + "." + allowance.column());
      }
    }
    var samples = new TableSamples();
    var workload = Workload.read(options.workload, new WhatIf(catalog, mode, samples), progress);
    samples.draw(connection, catalog, progress);
    var prices = new Prices(workload, samples);
    List<Effect> effects =
        useful(new Candidates(workload, samples, options.allowances).all(), prices, progress);

    double mostBytes = options.space * prices.bytes(List.of());
    progress.note("Choosing among " + Printable.count(effects.size(), "candidate"));
    List<Item> chosen =
        pruned(new GreedyChoice(prices, effects, mostBytes).choose(), prices, mostBytes);
    if (!options.greedy && !effects.isEmpty()) {
      Optional<List<Item>> solved = solve(new IntegerProgram(prices, effects, chosen), mostBytes);
      List<Item> rival = pruned(solved.orElse(chosen), prices, mostBytes);
      if (prices.bytes(chosen) > mostBytes || prices.nanos(rival) <= prices.nanos(chosen)) {
        chosen = rival;
      }
    }
    if (prices.bytes(chosen) > mostBytes) {
      throw new IOException(
          "No layout fits in that space. Give a greater --space, or --allow encodings");
    }
    return Advice.of(workload.statements(), chosen, prices, mostBytes);
  }

  private static List<Effect> useful(List<Item> candidates, Prices prices, Progress progress) {
    progress.begin("Pricing", "candidate", candidates.size());
    List<Effect> effects = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      priced(candidates.get(i), prices).filter(Effect::isUseful).ifPresent(effects::add);
      progress.reach(i + 1L);
    }
    return effects;
  }

  /** Without the items that the rest can do without, the leakiest being tried first. */
  private static List<Item> pruned(List<Item> items, Prices prices, double mostBytes)
      throws SQLException {
    double least = LEAST_GAIN * prices.nanos(List.of());
    List<Item> kept = items;
    for (Item item : items.stream().sorted(Comparator.comparing(i -> -i.leakRank())).toList()) {
      List<Item> rest = kept.stream().filter(other -> !other.equals(item)).toList();
      if (prices.bytes(rest) <= mostBytes && prices.nanos(rest) - prices.nanos(kept) < least) {
        kept = rest;
      }
    }
    return kept;
  }

  /** Empty if the schema refuses the item, or a statement does, as one with a hint may. */
  private static Optional<Effect> priced(Item item, Prices prices) {
    try {
      return Optional.of(Effect.of(item, prices));
    } catch (SQLException refused) {
      return Optional.empty();
    }
  }

  private static Optional<List<Item>> solve(IntegerProgram program, double mostBytes)
      throws SQLException {
    Prices prices = program.prices();
    double room = mostBytes - prices.bytes(List.of());
    for (int solution = 0; solution < MOST_SOLUTIONS; solution++) {
      Optional<List<Item>> solved = program.solve(room);
      if (solved.isEmpty() || prices.bytes(solved.get()) <= mostBytes) {
        return solved;
      }
      double counted =
          program.effects().stream()
              .filter(effect -> solved.get().contains(effect.item()))
              .mapToDouble(Effect::bytes)
              .sum();
      room = counted - (prices.bytes(solved.get()) - mostBytes);
    }
    return Optional.empty();
  }
}
