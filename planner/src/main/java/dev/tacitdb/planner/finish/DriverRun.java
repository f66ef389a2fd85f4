package dev.tacitdb.planner.finish;

import dev.tacitdb.planner.evaluate.Evaluator;
import dev.tacitdb.planner.split.DriverPlan;
import dev.tacitdb.planner.split.Marks;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.StepOutputs;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/**
 * One run of the driver's steps. Rows are made as they are asked for, so a LIMIT ends a recursion.
 */
public final class DriverRun {
  private final List<Step> steps;
  private final List<Rows> values;
  private final List<Long> counts;
  private final Allowance allowance;
  private final Evaluator evaluator;
  private final List<List<SqlType>> types = new ArrayList<>();

  /** For each step, the recursions whose rounds change its rows. */
  private final List<Set<Integer>> varying = new ArrayList<>();

  private final Set<Integer> reread = new HashSet<>();
  private final Map<Integer, Enumerable<List<@Nullable Object>>> kept = new HashMap<>();
  private final List<List<List<@Nullable Object>>> fetched = new ArrayList<>();
  private final long[] made;
  private long fetchedRows;

  public DriverRun(
      DriverPlan plan, Rows parameters, List<Rows> values, List<Long> counts, Allowance allowance) {
    this.steps = plan.steps();
    this.values = values;
    this.counts = counts;
    this.allowance = allowance;
    evaluator = new Evaluator(parameters, allowance::checkNotCanceled);
    made = new long[steps.size()];
    Set<Integer> read = new HashSet<>();
    for (Step step : steps) {
      types.add(StepOutputs.TYPES.of(step, types::get));
      Set<Integer> recursions = recursionsOf(step);
      varying.add(recursions);
      boolean repeats = !recursions.isEmpty() || step instanceof Step.Recursion;
      StepInputs.of(step).stream().filter(in -> !read.add(in) || repeats).forEach(reread::add);
    }
  }

  private Set<Integer> recursionsOf(Step step) {
    Set<Integer> ids = new HashSet<>();
    StepInputs.of(step).forEach(input -> ids.addAll(varying.get(input)));
    if (step instanceof Step.WorkingTable table) {
      ids.add(table.id());
    } else if (step instanceof Step.Recursion recursion) {
      ids.remove(recursion.id());
    }
    return ids;
  }

  /** Takes the rows of the next fetch. */
  public void add(Stream<List<@Nullable Object>> rows) {
    fetched.add(rows.peek(row -> allowance.checkRows(++fetchedRows, "that would fetch")).toList());
  }

  public List<List<@Nullable Object>> result() {
    return rows(steps.size() - 1, Map.of()).toList();
  }

  /** How many rows each step has given. */
  public List<Long> rowCounts() {
    return IntStream.range(0, made.length).mapToObj(step -> made[step]).toList();
  }

  /** The scope has the recursions that the step is within, by their ids. */
  private Enumerable<List<@Nullable Object>> rows(int position, Map<Integer, Recursion> scope) {
    Enumerable<List<@Nullable Object>> known = kept.get(position);
    if (known != null) {
      return known;
    }
    Step step = steps.get(position);
    boolean recursive = step instanceof Step.Recursion || !varying.get(position).isEmpty();
    String what = recursive ? "its recursion, which may never end, makes" : "one step of it makes";
    Enumerable<List<@Nullable Object>> rows =
        operator(step, scope)
            .where(
                row -> {
                  allowance.checkRows(++made[position], what);
                  return true;
                });
    if (reread.contains(position) && varying.get(position).isEmpty()) {
      rows = Lazily.once(rows);
      kept.put(position, rows);
    } else if (Marks.isMark(step) && !varying.get(position).isEmpty()) {
      Recursion innermost = scope.get(Collections.max(varying.get(position)));
      rows = Objects.requireNonNull(innermost).oncePerRound(position, rows);
    }
    return rows;
  }

  private Enumerable<List<@Nullable Object>> operator(Step step, Map<Integer, Recursion> scope) {
    Supplier<Enumerable<List<@Nullable Object>>> input =
        () -> rows(StepInputs.of(step).get(0), scope);
    return switch (StepKind.of(step)) {
      case VALUES -> listed((Step.Values) step);
      case ONE_ROW -> Linq4j.singletonEnumerable(List.of());
      case WORKING_TABLE ->
          Objects.requireNonNull(scope.get(((Step.WorkingTable) step).id())).workingTable();
      case RECURSION -> recursion((Step.Recursion) step, scope);
      case UNION ->
          Linq4j.concat(StepInputs.of(step).stream().map(each -> rows(each, scope)).toList());
      case JOIN -> {
        var join = (Step.Join) step;
        yield new Joining(join, evaluator.condition(join.residual()), allowance)
            .rows(side(join.left(), scope), side(join.right(), scope));
      }
      case FILTER -> input.get().where(evaluator.condition(((Step.Filter) step).condition())::test);
      case PROJECT -> project((Step.Project) step, input.get());
      case SORT -> input.get().orderBy(row -> row, Row.order(((Step.Sort) step).keys()));
      case LIMIT -> {
        var limit = (Step.Limit) step;
        yield Lazily.first(
            input.get().skip(count(limit.offset(), 0)), count(limit.count(), Integer.MAX_VALUE));
      }
      case AGGREGATE -> Grouping.rows((Step.Aggregate) step, input.get());
      case SWEEP -> sweep((Sweep) step, input.get());
      case SCAN, PROBE, RANGE, SEARCH, COMPACT -> throw StepKind.misplaced(step);
    };
  }

  private Enumerable<List<@Nullable Object>> listed(Step.Values list) {
    int fetch = DriverPlan.fetchOf(list);
    return Linq4j.asEnumerable(fetch < 0 ? byRow(values.get(list.index())) : fetched.get(fetch));
  }

  private Enumerable<List<@Nullable Object>> recursion(
      Step.Recursion spec, Map<Integer, Recursion> scope) {
    var recursion = new Recursion(spec.all());
    Map<Integer, Recursion> inner = new HashMap<>(scope);
    inner.put(spec.id(), recursion);
    return recursion.rows(rows(spec.seed(), scope), rows(spec.next(), inner));
  }

  private Enumerable<List<@Nullable Object>> sweep(
      Sweep sweep, Enumerable<List<@Nullable Object>> input) {
    Function<Iterable<List<@Nullable Object>>, Enumerable<List<@Nullable Object>>> twin =
        partition -> Linq4j.asEnumerable(sweep.rows(partition, allowance::checkNotCanceled));
    if (sweep.keys().isEmpty()) {
      return Lazily.each(() -> twin.apply(input));
    }
    return Lazily.each(() -> Linq4j.asEnumerable(Grouping.groups(input, sweep.partition())))
        .selectMany(rows -> twin.apply(rows.stream().sorted(Row.order(sweep.order())).toList()));
  }

  private Joining.Side side(int position, Map<Integer, Recursion> scope) {
    return new Joining.Side(
        rows(position, scope), types.get(position).size(), varying.get(position).isEmpty());
  }

  /** Calcite's select would compute a row again each time that it is looked at. */
  private Enumerable<List<@Nullable Object>> project(
      Step.Project project, Enumerable<List<@Nullable Object>> input) {
    UnaryOperator<List<@Nullable Object>> projection = evaluator.row(project.expressions());
    return input.selectMany(row -> Linq4j.singletonEnumerable(projection.apply(row)));
  }

  private int count(int position, int absent) {
    return position < 0 ? absent : (int) Math.min(counts.get(position), Integer.MAX_VALUE);
  }

  private static List<List<@Nullable Object>> byRow(Rows rows) {
    return IntStream.range(0, rows.count())
        .<List<@Nullable Object>>mapToObj(
            row -> rows.columns().stream().map(column -> column.values().get(row)).toList())
        .toList();
  }
}
