package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepOutputs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Steps from which plans are taken: the statement's own, and all that is tried in their place.
 * Equal steps are one. Here a Compact marks where the engine's rows go to the driver.
 */
final class Draft {
  private record Named(Step step, String alias) {}

  private final Catalog catalog;
  private final Predicate<Step> confined;
  private final List<Named> steps = new ArrayList<>();
  private final Map<Named, Integer> positions = new HashMap<>();
  private final List<List<SqlType>> types = new ArrayList<>();
  private final BitSet needsDriver = new BitSet();
  private final BitSet needsEngine = new BitSet();

  /** The test picks steps that the engine could run, but must not. */
  Draft(Catalog catalog, Predicate<Step> confined) {
    this.confined = confined;
    this.catalog = catalog;
  }

  int add(Step step) {
    return add(step, "");
  }

  /** The alias is a scan's, or empty. */
  int add(Step step, String alias) {
    return positions.computeIfAbsent(new Named(step, alias), this::append);
  }

  private int append(Named named) {
    Step step = named.step();
    List<Integer> inputs = StepInputs.of(step);
    int position = steps.size();
    steps.add(named);
    types.add(StepOutputs.TYPES.of(step, types::get, catalog));
    needsDriver.set(
        position,
        confined.test(step) || Needs.driver(step) || inputs.stream().anyMatch(needsDriver::get));
    needsEngine.set(position, Needs.engine(step) || inputs.stream().anyMatch(needsEngine::get));
    return position;
  }

  /** The input itself, if the row is its own. */
  int project(int input, List<Expr> row) {
    return row.equals(columns(input)) ? input : add(new Step.Project(input, row));
  }

  Step get(int position) {
    return steps.get(position).step();
  }

  List<SqlType> types(int position) {
    return types.get(position);
  }

  List<Expr> columns(int position) {
    List<SqlType> row = types(position);
    return IntStream.range(0, row.size())
        .<Expr>mapToObj(i -> new Expr.Column(i, row.get(i)))
        .toList();
  }

  /** Whether it, or a step below it, does. */
  boolean needsDriver(int position) {
    return needsDriver.get(position);
  }

  boolean needsEngine(int position) {
    return needsEngine.get(position);
  }

  /** The most slots of any table that it reads. */
  long largestTable(int position) {
    return excerpt(position, this::get).steps().stream()
        .mapToLong(step -> step instanceof Step.Scan scan ? catalog.table(scan.table()).slots() : 0)
        .max()
        .orElse(0);
  }

  /** A step, and all that lie below it. */
  BitSet needed(int last) {
    return needed(last, this::get);
  }

  private static BitSet needed(int last, IntFunction<Step> stepAt) {
    var reached = new BitSet();
    reached.set(last);
    for (int at = last; at >= 0; at = reached.previousSetBit(at - 1)) {
      StepInputs.of(stepAt.apply(at)).forEach(reached::set);
    }
    return reached;
  }

  /** The plan that ends with a step. The function gives each step, or a leaf in its place. */
  Excerpt excerpt(int last, IntFunction<Step> stepAt) {
    Map<Integer, Step> found = new HashMap<>();
    List<Integer> order =
        needed(last, at -> found.computeIfAbsent(at, stepAt::apply)).stream().boxed().toList();
    List<Step> plan = new ArrayList<>();
    Map<Integer, String> aliases = new HashMap<>();
    for (int at : order) {
      if (!steps.get(at).alias().isEmpty()) {
        aliases.put(plan.size(), steps.get(at).alias());
      }
      plan.add(StepInputs.map(found.getOrDefault(at, get(at)), order::indexOf));
    }
    return new Excerpt(plan, aliases);
  }
}
