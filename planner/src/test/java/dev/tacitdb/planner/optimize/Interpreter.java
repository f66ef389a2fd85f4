package dev.tacitdb.planner.optimize;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Streams;
import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.operators.WindowStep;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Runs a plan on lists of live rows, as plainly as possible, and checks its claims of uniqueness.
 */
final class Interpreter {
  /** What OFFSET skips, and what LIMIT keeps, whichever count a step names. */
  private static final int COUNT = 3;

  private record Relation(int width, List<List<Object>> rows) {}

  private final Catalog catalog;
  private final Map<Integer, List<List<Object>>> tables;
  private final Evaluator evaluator;
  private final List<Relation> results = new ArrayList<>();

  Interpreter(Catalog catalog, Map<Integer, List<List<Object>>> tables, Evaluator evaluator) {
    this.catalog = catalog;
    this.tables = tables;
    this.evaluator = evaluator;
  }

  List<List<Object>> run(Plan plan) {
    results.clear();
    plan.steps().forEach(step -> results.add(run(step)));
    return results.get(results.size() - 1).rows();
  }

  private Relation run(Step step) {
    if (step instanceof Step.Scan scan) {
      return map(tables.get(scan.table()), scan.columns().size(), r -> select(r, scan.columns()));
    } else if (step instanceof Step.Probe probe) {
      return inKeyOrder(probe, probed(probe));
    } else if (step instanceof Step.Range range) {
      return inKeyOrder(range, inRange(range));
    } else if (step instanceof Step.OneRow) {
      return new Relation(0, List.of(List.of()));
    } else if (step instanceof Step.Filter filter) {
      return change(
          filter.input(), rows -> rows.filter(r -> evaluator.holds(filter.condition(), r)));
    } else if (step instanceof Step.Project project) {
      return map(
          results.get(project.input()).rows(),
          project.expressions().size(),
          row -> project.expressions().stream().map(e -> evaluator.value(e, row)).toList());
    } else if (step instanceof Step.Compact compact) {
      return results.get(compact.input());
    } else if (step instanceof Step.Sort sort) {
      return change(sort.input(), rows -> rows.sorted(order(sort.keys())));
    } else if (step instanceof Step.Limit limit) {
      return change(
          limit.input(),
          rows ->
              rows.skip(limit.offset() == Step.Limit.ABSENT ? 0 : COUNT)
                  .limit(limit.count() == Step.Limit.ABSENT ? Long.MAX_VALUE : COUNT));
    } else if (step instanceof WindowStep window) {
      return numbered(window);
    } else if (step instanceof Sweep sweep) {
      return change(sweep.input(), rows -> swept(sweep, rows));
    } else if (step instanceof Step.Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (step instanceof Step.Join join) {
      return join(join, results.get(join.left()), results.get(join.right()));
    } else if (step instanceof Step.Union union) {
      return new Relation(
          results.get(union.inputs().get(0)).width(),
          union.inputs().stream().flatMap(input -> results.get(input).rows().stream()).toList());
    }
    throw new IllegalArgumentException("Only tables have rows here, not " + step);
  }

  /** Like {@link #inRange}, this gives the fewest rows that the step allows. */
  private Stream<List<Object>> probed(Step.Probe probe) {
    List<List<Object>> keys =
        results.get(probe.input()).rows().stream()
            .map(row -> select(row, probe.inputKey()))
            .filter(key -> !key.contains(null))
            .toList();
    return tables.get(probe.table()).stream().filter(r -> keys.contains(select(r, probe.key())));
  }

  private Stream<List<Object>> inRange(Step.Range range) {
    Step.RangeShape shape = range.shape();
    Iterator<Object> values = results.get(range.input()).rows().get(0).iterator();
    Stream<List<Object>> rows = tables.get(range.table()).stream();
    for (int column : shape.key().subList(0, shape.equalities())) {
      rows = keep(rows, column, values.next(), order -> order == 0);
    }
    if (shape.lower() != Step.End.OPEN) {
      int least = shape.lower() == Step.End.INCLUSIVE ? 0 : 1;
      rows = keep(rows, shape.key().get(shape.equalities()), values.next(), o -> o >= least);
    }
    if (shape.upper() != Step.End.OPEN) {
      int most = shape.upper() == Step.End.INCLUSIVE ? 0 : -1;
      rows = keep(rows, shape.key().get(shape.equalities()), values.next(), o -> o <= most);
    }
    var order = ascending(shape.key()).thenComparing(byStorageKey(range));
    long wanted = range.offset() == Step.Limit.ABSENT ? COUNT : 2 * COUNT;
    return rows.sorted(shape.descending() ? order.reversed() : order)
        .limit(range.count() == Step.Limit.ABSENT ? Long.MAX_VALUE : wanted);
  }

  private static Stream<List<Object>> keep(
      Stream<List<Object>> rows, int column, Object value, IntPredicate order) {
    return rows.filter(
        row ->
            value != null
                && row.get(column) != null
                && order.test(Evaluator.ORDER.compare(row.get(column), value)));
  }

  private Relation inKeyOrder(Step.TableRead read, Stream<List<Object>> rows) {
    List<Integer> columns = read.columns();
    return map(rows.sorted(byStorageKey(read)).toList(), columns.size(), r -> select(r, columns));
  }

  private Comparator<List<Object>> byStorageKey(Step.TableRead read) {
    return ascending(catalog.table(read.table()).storageKey());
  }

  private static Comparator<List<Object>> ascending(List<Integer> columns) {
    return order(columns.stream().map(column -> new Step.SortKey(column, false, false)).toList());
  }

  private static Relation map(
      List<List<Object>> rows, int width, Function<List<Object>, List<Object>> function) {
    return new Relation(width, rows.stream().map(function).toList());
  }

  private Relation change(int input, Function<Stream<List<Object>>, Stream<List<Object>>> change) {
    Relation before = results.get(input);
    return new Relation(before.width(), change.apply(before.rows().stream()).toList());
  }

  private static Comparator<List<Object>> order(List<Step.SortKey> keys) {
    Comparator<List<Object>> order = Comparator.comparing(List::size);
    for (Step.SortKey key : keys) {
      Comparator<Object> values = key.descending() ? Evaluator.ORDER.reversed() : Evaluator.ORDER;
      order =
          order.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }

  /** For one that adds no column. */
  private static Stream<List<Object>> swept(Sweep sweep, Stream<List<Object>> rows) {
    return rows
        .sorted(order(sweep.order()))
        .collect(groupingBy(row -> select(row, sweep.partition())))
        .values()
        .stream()
        .flatMap(partition -> Streams.stream(sweep.rows(partition, () -> {})));
  }

  /** Of the window functions it has only row_number. */
  private Relation numbered(WindowStep window) {
    if (window.calls().size() != 1
        || window.calls().get(0).function() != WindowCall.Function.ROW_NUMBER) {
      throw new IllegalArgumentException("Not a numbering: " + window);
    }
    Relation input = results.get(window.input());
    Map<List<Object>, Integer> counts = new HashMap<>();
    return map(
        input.rows().stream().sorted(order(window.order())).toList(),
        input.width() + 1,
        row ->
            concat(
                row,
                List.of(
                    Evaluator.number(
                        counts.merge(select(row, window.partition()), 1, Integer::sum)))));
  }

  private Relation aggregate(Step.Aggregate step) {
    Map<List<Object>, List<List<Object>>> groups = new LinkedHashMap<>();
    if (step.keys().isEmpty()) {
      groups.put(List.of(), new ArrayList<>());
    }
    for (List<Object> row : results.get(step.input()).rows()) {
      groups.computeIfAbsent(select(row, step.keys()), key -> new ArrayList<>()).add(row);
    }
    List<List<Object>> rows = new ArrayList<>();
    groups.forEach(
        (key, group) ->
            rows.add(concat(key, step.calls().stream().map(call -> fold(call, group)).toList())));
    return new Relation(step.keys().size() + step.calls().size(), rows);
  }

  private static Object fold(Step.AggregateCall call, List<List<Object>> group) {
    Stream<Object> all = group.stream().map(row -> row.get(call.column())).filter(Objects::nonNull);
    Stream<Object> values = call.distinct() ? all.distinct() : all;
    return switch (call.function()) {
      case COUNT_ROWS -> Evaluator.number(group.size());
      case COUNT -> Evaluator.number(values.count());
      case SUM ->
          values
              .map(BigDecimal.class::cast)
              .reduce(BigDecimal::add)
              .map(BigDecimal::stripTrailingZeros)
              .orElse(null);
      case MIN, ANY_VALUE -> values.min(Evaluator.ORDER).orElse(null);
      case MAX -> values.max(Evaluator.ORDER).orElse(null);
      default -> throw new UnsupportedOperationException(call.function().name());
    };
  }

  private Relation join(Step.Join join, Relation left, Relation right) {
    List<Integer> rightKeys = join.keys().stream().map(Step.JoinKey::right).toList();
    if (join.rightUnique()
        && right.rows().stream().map(row -> select(row, rightKeys)).distinct().count()
            < right.rows().size()) {
      throw new AssertionError("The right side is not unique in " + join);
    }
    List<List<Object>> rows = new ArrayList<>();
    Set<Integer> matched = new HashSet<>();
    for (List<Object> row : left.rows()) {
      List<List<Object>> pairs = new ArrayList<>();
      for (int r = 0; r < right.rows().size(); r++) {
        List<Object> other = right.rows().get(r);
        if (join.keys().stream().allMatch(key -> matches(key, row, other))) {
          List<Object> pair = concat(row, select(other, join.carry()));
          if (evaluator.holds(join.residual(), pair)) {
            pairs.add(pair);
            matched.add(r);
          }
        }
      }
      rows.addAll(joined(join, row, pairs));
    }
    for (int r = 0; join.kind() == JoinKind.FULL && r < right.rows().size(); r++) {
      if (!matched.contains(r)) {
        rows.add(concat(nulls(left.width()), select(right.rows().get(r), join.carry())));
      }
    }
    int added =
        switch (join.kind()) {
          case SEMI, ANTI -> 0;
          case MARK -> 1;
          default -> join.carry().size();
        };
    return new Relation(left.width() + added, rows);
  }

  private static List<List<Object>> joined(
      Step.Join join, List<Object> row, List<List<Object>> pairs) {
    return switch (join.kind()) {
      case INNER -> pairs;
      case LEFT, FULL -> pairs.isEmpty() ? List.of(concat(row, nulls(join.carry().size()))) : pairs;
      case SEMI -> pairs.isEmpty() ? List.of() : List.of(row);
      case ANTI -> pairs.isEmpty() ? List.of(row) : List.of();
      case MARK -> List.of(concat(row, List.of(!pairs.isEmpty())));
    };
  }

  private static boolean matches(Step.JoinKey key, List<Object> left, List<Object> right) {
    Object value = left.get(key.left());
    return (value != null || key.nullsEqual()) && Objects.equals(value, right.get(key.right()));
  }

  private static List<Object> nulls(int count) {
    return Collections.nCopies(count, null);
  }

  private static List<Object> select(List<Object> row, List<Integer> columns) {
    return columns.stream().map(row::get).toList();
  }

  private static List<Object> concat(List<Object> first, List<Object> second) {
    List<Object> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
