package dev.tacitdb.planner.optimize.forecast;

import dev.tacitdb.planner.operators.WindowStep;
import dev.tacitdb.planner.optimize.cost.ClusterCosts;
import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The stages that a distributed plan is expected to take, and their time. The engine's {@code
 * cluster} folder follows the same rules, with the sizes that it finds.
 */
public final class Staging {
  /** Rows that take under this share of a partition stay with the server. */
  private static final int SMALL_SHARE = 8;

  private static final int MAX_PARTITIONS = 1024;

  /** A column sort's keys end with a row's number, and begin with whether it is dead. */
  private static final int SORT_KEY_PLANES = 4;

  /**
   * One round of tasks.
   *
   * @param step whose work it ends with
   */
  public record Stage(int step, String job, int partitions, double bytes, boolean toServer) {}

  private final Plan plan;
  private final Plan.Distribution cluster;
  private final Forecast forecast;
  private final List<Stage> stages = new ArrayList<>();
  private final List<Boolean> spread = new ArrayList<>();
  private final List<Boolean> onWorkers = new ArrayList<>();

  /** The steps whose rows the server has spread, and so still has. */
  private final Set<Integer> sliced = new HashSet<>();

  private double sealedBytes;
  private double serverNanos;
  private double workersNanos;
  private int position;

  public Staging(Plan plan, Plan.Distribution cluster, Forecast forecast) {
    this.plan = plan;
    this.cluster = cluster;
    this.forecast = forecast;
    for (Step step : plan.steps()) {
      List<Integer> inputs = StepInputs.of(step);
      boolean plain = plan.plain().contains(position);
      boolean movable = !plain && suitsWorkers(step);
      if (movable && takesManyPasses(step)) {
        inputs.stream().filter(input -> !isSmall(input)).forEach(this::spreadOut);
      }
      boolean remote =
          movable && inputs.stream().anyMatch(spread::get) && !(step instanceof Step.TableRead);
      onWorkers.add(remote);
      double sortedBefore = workersNanos;
      spread.add(remote ? onWorkers(step, inputs) : onServer(inputs));
      if (cluster.forced() && step instanceof Step.TableRead && !plain) {
        spreadOut(position);
      }
      if (!remote) {
        serverNanos += forecast.nanos(position);
      } else {
        workersNanos = Math.max(workersNanos, sortedBefore + forecast.nanos(position));
      }
      position++;
    }
    gather(--position);
  }

  public List<Stage> stages() {
    return stages;
  }

  public boolean runsOnWorkers(int step) {
    return onWorkers.get(step);
  }

  /** From start to end, with so many threads on the server. */
  public double nanos(int serverThreads) {
    double nanos =
        forecast.sinkNanos()
            + ClusterCosts.throughServer(sealedBytes, serverThreads)
            + ClusterCosts.shuffle(sealedBytes, cluster.cores())
            + serverNanos / serverThreads
            + workersNanos / cluster.cores();
    for (Stage stage : stages) {
      nanos +=
          ClusterCosts.stage(stage.partitions(), cluster.cores())
              + (stage.toServer()
                  ? ClusterCosts.throughServer(stage.bytes(), serverThreads)
                  : ClusterCosts.shuffle(stage.bytes(), cluster.cores()));
    }
    return nanos;
  }

  private static boolean suitsWorkers(Step step) {
    return step instanceof Sweep
        ? step instanceof WindowStep
        : StepExpressions.of(step).stream().noneMatch(Expr::isRandom);
  }

  private static boolean takesManyPasses(Step step) {
    if (step instanceof Step.Aggregate aggregate) {
      return (!aggregate.keys().isEmpty() && aggregate.grouping() != Step.Grouping.FEW)
          || distinctColumns(aggregate) > 0;
    }
    return step instanceof Step.Join join
        ? !join.keys().isEmpty() || !isLookup(join)
        : step instanceof Step.Sort || step instanceof WindowStep;
  }

  private static boolean isLookup(Step.Join join) {
    return join.keepsLeftSlots()
        && (!join.keys().isEmpty() || join.rightUnique() || join.residual().equals(Expr.TRUE));
  }

  private void spreadOut(int step) {
    if (!spread.get(step) && partitions(step) > 1) {
      spread.set(step, true);
      sliced.add(step);
      sealedBytes += bytes(step);
    }
  }

  /** Each of these says whether the step's rows are spread. */
  private boolean onServer(List<Integer> inputs) {
    inputs.forEach(this::gather);
    return false;
  }

  private boolean onWorkers(Step step, List<Integer> inputs) {
    int input = inputs.get(0);
    return switch (StepKind.of(step)) {
      case FILTER, PROJECT -> true;
      case COMPACT -> {
        summary(input, "count the live rows");
        yield shrink(input);
      }
      case LIMIT -> shrink(input);
      case SORT -> {
        if (forecast.nanos(position) > 0 && !feedsSmallLimit()) {
          sort(input, "the rows");
        }
        yield true;
      }
      case AGGREGATE -> aggregate((Step.Aggregate) step);
      case JOIN -> join((Step.Join) step);
      case SWEEP -> window((WindowStep) step);
      case UNION -> {
        inputs.stream().filter(spread::get).forEach(each -> shuffle(each, "cut an input anew"));
        yield true;
      }
      case SCAN, PROBE, RANGE, SEARCH, VALUES, ONE_ROW, RECURSION, WORKING_TABLE ->
          throw StepKind.misplaced(step);
    };
  }

  private boolean window(WindowStep window) {
    int input = window.input();
    if (forecast.isInOrder(input, window)) {
      summary(input, "count the live rows");
      compact(input);
    } else {
      sort(input, "the rows");
    }
    WindowQuestions.of(window).forEach(question -> answer(input, question));
    return true;
  }

  private boolean shrink(int input) {
    if (forecast.slots(position) >= forecast.slots(input)) {
      return true;
    } else if (isSmall(position)) {
      summary(input, "send the first live rows");
      return false;
    }
    compact(input);
    return true;
  }

  private void compact(int rows) {
    shuffle(rows, "deal the live rows out by rank");
    shuffle(position, "put them back in order");
  }

  /** Under a small limit, each partition only finds its own first rows. */
  private boolean feedsSmallLimit() {
    int next = position + 1;
    return next < plan.steps().size()
        && plan.steps().get(next) instanceof Step.Limit limit
        && limit.input() == position
        && isSmall(next);
  }

  private boolean aggregate(Step.Aggregate aggregate) {
    int input = aggregate.input();
    for (long i = distinctColumns(aggregate); i > 0; i--) {
      sort(input, "a DISTINCT column");
      summary(input, "send each partition's last value");
    }
    if (forecast.slots(position) <= Problem.FEW_SLOTS) {
      summary(input, "send partial sums");
      return false;
    }
    if (!forecast.isInOrder(input, aggregate.keys())) {
      sort(input, "the groups");
    }
    summary(input, "send the groups at each boundary");
    return true;
  }

  private static long distinctColumns(Step.Aggregate aggregate) {
    return aggregate.calls().stream()
        .filter(Step.AggregateCall::distinct)
        .map(Step.AggregateCall::column)
        .distinct()
        .count();
  }

  private boolean join(Step.Join join) {
    if (isLookup(join)) {
      return lookup(join.left(), join.right());
    } else if (join.keys().isEmpty()) {
      return withUnmatched(join, product(join));
    }
    if (spread.get(join.right())) {
      sort(join.right(), "the right side");
      summary(join.right(), "count the right side's rows");
      summary(join.right(), "send the keys at each boundary");
    }
    lookup(join.left(), join.right());
    summary(join.left(), "count the pairs");
    merge(position, join.left());
    lookup(position, join.right());
    return true;
  }

  private boolean product(Step.Join join) {
    boolean rightIsWhole = spread.get(join.left()) && fits(bytes(join.right()));
    if (rightIsWhole) {
      gather(join.right());
    } else {
      Stream.of(join.left(), join.right())
          .filter(spread::get)
          .forEach(side -> shuffle(side, "copy a side's slices to their tiles"));
    }
    if (join.kind().onlyTests()) {
      return rightIsWhole || lookup(join.left(), join.left());
    } else if (forecast.slots(position)
        < forecast.slots(join.left()) * forecast.slots(join.right())) {
      summary(join.left(), "count the pairs");
    }
    if (isSmall(position)) {
      summary(join.left(), "send each tile's pairs");
      return false;
    }
    listPairs(join, rightIsWhole ? 1 : partitions(join.right()));
    return true;
  }

  /** Any one tile may have all the pairs, unless the tiles are balanced first. */
  private void listPairs(Step.Join join, int rightSlices) {
    double lefts = forecast.slots(join.left());
    double rights = forecast.slots(join.right());
    double pairs = forecast.slots(position);
    int leftSlices = partitions(join.left());
    double unbalanced = Math.min(pairs * leftSlices * rightSlices, lefts * rights);
    double balanced = pairs + lefts * rightSlices + rights * leftSlices;
    boolean balances = 2 * balanced < unbalanced && !fits(unbalanced / pairs * bytes(position));
    if (balances && rightSlices > 1) {
      shuffle(join.right(), "add up each right row's partners");
      balance(join.right(), 1);
    }
    if (balances) {
      balance(join.left(), rightSlices);
    }
    double copies = (balances ? balanced : unbalanced) / pairs;
    summary(position, "count each tile's pairs");
    add(position, "deal the live rows out by rank", copies * bytes(position), false);
    shuffle(position, "put them back in order");
    if (balances || rightSlices > 1) {
      sort(position, "the pairs");
    }
  }

  private void balance(int side, int copies) {
    workersNanos += forecast.nanos(position);
    add(side, "count each row's partners", copies * bytes(side), false);
    sort(side, "a side, by those counts");
    add(side, "deal that side out to the tiles", copies * bytes(side), false);
  }

  private boolean withUnmatched(Step.Join join, boolean pairsAreSpread) {
    if (join.kind() == Step.JoinKind.INNER || join.kind().onlyTests() || !pairsAreSpread) {
      return pairsAreSpread;
    }
    merge(join.left(), position);
    if (join.kind() == Step.JoinKind.FULL) {
      merge(join.right(), position);
    }
    shuffle(position, "add the rows that have no partner");
    return true;
  }

  private void answer(int rows, WindowQuestions.Question question) {
    if (question == WindowQuestions.Question.CARRY) {
      summary(rows, "send what passes over each boundary");
    } else if (question != WindowQuestions.Question.LOOKUP) {
      sort(rows, "the frames' ends among the rows");
      summary(rows, "send each partition's totals");
      sort(rows, "the answers");
      shuffle(rows, "return the answers to the rows");
    } else if (fits(bytes(rows))) {
      add(rows, "send the values to look up", bytes(rows), true);
    } else {
      merge(rows, rows);
    }
  }

  private boolean lookup(int left, int right) {
    boolean leftIsSpread = left == position || spread.get(left);
    if (!leftIsSpread && fits(bytes(left))) {
      if (spread.get(right)) {
        summary(right, "look up the broadcast left side");
      }
      return false;
    } else if (!fits(bytes(right))) {
      merge(left, right);
    } else {
      gather(right);
    }
    return true;
  }

  private void merge(int left, int right) {
    shuffle(right, "lay both sides end to end");
    sort(left, "both sides' keys");
    summary(left, "send each partition's last right row");
    sort(left, "the answers");
    shuffle(left, "return the answers to the left rows");
  }

  private void sort(int rows, String what) {
    workersNanos += Costs.sort(forecast.slots(rows), SORT_KEY_PLANES, forecast.planes(rows));
    List<String> rounds =
        partitions(rows) == 2
            ? List.of("sort, and trade both halves")
            : List.of("sort, and deal out", "merge, and cut", "merge, and trade the edges");
    rounds.forEach(round -> shuffle(rows, "column sort of " + what + ": " + round));
  }

  private void shuffle(int rows, String job) {
    add(rows, job, bytes(rows), false);
  }

  private void summary(int rows, String job) {
    add(rows, job, 0, true);
  }

  private void gather(int rows) {
    if (spread.get(rows) && !sliced.contains(rows)) {
      add(rows, "send the rows", bytes(rows), true);
    }
  }

  private void add(int rows, String job, double bytes, boolean toServer) {
    stages.add(new Stage(position, job, partitions(rows), bytes, toServer));
  }

  private int partitions(int step) {
    double slots = forecast.slots(step);
    double wanted = Math.max(cluster.cores(), bytes(step) / (double) cluster.partitionBytes());
    int parts = 1;
    while (parts < Math.min(Math.max(2, wanted), MAX_PARTITIONS)
        && 2 * Math.pow(2.0 * parts, 3) <= slots) {
      parts *= 2;
    }
    return parts;
  }

  private boolean isSmall(int step) {
    return fits(SMALL_SHARE * bytes(step));
  }

  private boolean fits(double bytes) {
    return bytes <= (double) cluster.partitionBytes();
  }

  private double bytes(int step) {
    return forecast.slots(step) * (forecast.planes(step) + 1) * Integer.BYTES;
  }
}
