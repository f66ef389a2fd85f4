package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Values of a unique key, one of which every row that passes a table's filter has.
 *
 * @param rows each with a value for every column of the key
 */
record KeyList(Key key, List<List<Expr>> rows) {
  /** Each costs a step of the plan. */
  private static final int MAX_KEYS = 1000;

  /** Any row at all: one alternative, which fixes no column. */
  private static final List<Map<Integer, Expr>> ANY = List.of(Map.of());

  /** The shortest that equalities, IN lists and ORs of them give. */
  static Optional<KeyList> of(TableRows rows, List<Key> keys) {
    return keys.stream()
        .filter(Key::unique)
        .flatMap(key -> of(rows, key).stream())
        .min(Comparator.comparing(list -> list.rows.size()));
  }

  /**
   * Whether the engine gives one slot for each key, index or not, so none needs compacting away.
   */
  boolean isShort() {
    return rows.size() <= Problem.FEW_SLOTS;
  }

  /** The rows with these keys, in place of a scan. */
  Step.TableRead read(Step.Scan scan, List<Path> paths, Draft draft) {
    List<Integer> each = rows.stream().map(draft::addRow).toList();
    int input = each.size() == 1 ? each.get(0) : draft.add(new Step.Union(each));
    List<Integer> positions = IntStream.range(0, key.columns().size()).boxed().toList();
    return new Step.Probe(input, positions, scan.table(), scan.columns(), key.columns(), paths);
  }

  private static Optional<KeyList> of(TableRows rows, Key key) {
    List<Map<Integer, Expr>> alternatives = allOf(rows.conjuncts(), rows, key);
    if (alternatives.stream().anyMatch(values -> !values.keySet().containsAll(key.columns()))) {
      return Optional.empty();
    }
    List<List<Expr>> byColumn =
        key.columns().stream()
            .map(column -> alternatives.stream().map(values -> values.get(column)).toList())
            .map(KeyValues::alike)
            .toList();
    return Optional.of(
        new KeyList(
            key,
            IntStream.range(0, alternatives.size())
                .mapToObj(row -> byColumn.stream().map(values -> values.get(row)).toList())
                .toList()));
  }

  /** The condition is TRUE only for a row that has the values of one of these. */
  private static List<Map<Integer, Expr>> alternatives(Expr condition, TableRows rows, Key key) {
    List<Expr> arms = Conjuncts.operands(Operator.OR, condition);
    if (arms.size() == 1) {
      return rows.restriction(condition)
          .filter(r -> r.side() == Restriction.Side.EQUAL && key.columns().contains(r.column()))
          .map(r -> List.of(Map.of(r.column(), r.value())))
          .orElse(ANY);
    }
    List<Map<Integer, Expr>> all = new ArrayList<>();
    for (Expr arm : arms) {
      all.addAll(allOf(Conjuncts.split(arm), rows, key));
      if (all.size() > MAX_KEYS) {
        return ANY;
      }
    }
    return all.contains(Map.of()) ? ANY : all;
  }

  /** Leaving a conjunct out is always right, so only those that fix more columns are taken. */
  private static List<Map<Integer, Expr>> allOf(List<Expr> conjuncts, TableRows rows, Key key) {
    List<List<Map<Integer, Expr>>> factors =
        conjuncts.stream()
            .map(conjunct -> alternatives(conjunct, rows, key))
            .sorted(Comparator.comparing(List::size))
            .toList();
    List<Map<Integer, Expr>> product = ANY;
    for (List<Map<Integer, Expr>> factor : factors) {
      if (product.size() * factor.size() <= MAX_KEYS) {
        product = product.stream().flatMap(known -> extend(known, factor).stream()).toList();
      }
    }
    return product;
  }

  private static List<Map<Integer, Expr>> extend(
      Map<Integer, Expr> known, List<Map<Integer, Expr>> factor) {
    if (factor.stream().anyMatch(more -> known.keySet().containsAll(more.keySet()))) {
      return List.of(known);
    }
    List<Map<Integer, Expr>> extended = new ArrayList<>();
    for (Map<Integer, Expr> more : factor) {
      Map<Integer, Expr> both = new HashMap<>(more);
      both.putAll(known);
      extended.add(both);
    }
    return extended;
  }
}
