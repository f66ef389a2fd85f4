package dev.tacitdb.planner.explain;

import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.List;

/** Names the algorithms that a plan approves for a step. */
final class Algorithms {
  private static final String ONE_PASS = "one pass over the rows";

  private Algorithms() {}

  static String of(Plan.Sink sink) {
    if (sink instanceof Plan.Reply) {
      return "encrypt every slot; the driver drops the dead ones";
    }
    Plan.Conflict conflict = sink instanceof Plan.Insert insert ? insert.conflict() : null;
    return (conflict == null ? "" : "search for each key, ")
        + "check the constraints, and append "
        + (conflict == null || conflict.columns().isEmpty() ? "a record" : "two records")
        + " for every slot";
  }

  static String oblivious(Step step) {
    return switch (StepKind.of(step)) {
      case SCAN, SEARCH -> "read every slot";
      case PROBE -> cheapest(((Step.Probe) step).paths().stream().map(Algorithms::path).toList());
      case RANGE -> cheapest(((Step.Range) step).paths().stream().map(Algorithms::path).toList());
      case VALUES, ONE_ROW -> "take from the request";
      case FILTER -> "test every slot, and mark those that fail as dead";
      case PROJECT -> "compute for every slot";
      case COMPACT ->
          cheapest(
              ((Step.Compact) step)
                  .methods().stream().map(m -> ExprText.lower(m) + " select").toList());
      case SORT -> "bitonic sort, unless the rows are in order already";
      case SWEEP -> ((Sweep) step).inEngine().orElseThrow();
      case LIMIT -> "move the live rows to the front, and cut";
      case AGGREGATE -> grouping((Step.Aggregate) step);
      case JOIN -> join((Step.Join) step);
      case UNION ->
          ((Step.Union) step).inputs().size() == 1 ? "forget the order" : "append every slot";
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  static String plain(Step step) {
    return switch (StepKind.of(step)) {
      case SCAN -> "read the live rows";
      case SEARCH -> "search the dictionary, and scan its vector";
      case PROBE, RANGE -> "plain index";
      case SWEEP -> ((Sweep) step).inEngine().orElseThrow();
      case FILTER -> "drop the rows that fail";
      case SORT -> "comparison sort, or bitonic sort for narrow rows";
      case AGGREGATE -> ((Step.Aggregate) step).keys().isEmpty() ? ONE_PASS : "hash grouping";
      case JOIN -> ((Step.Join) step).keys().isEmpty() ? "nested loop" : "hash join";
      case COMPACT -> "no dead slot is left to shed";
      case VALUES, ONE_ROW, PROJECT, LIMIT, UNION -> ONE_PASS;
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  static String inDriver(Step step) {
    return switch (StepKind.of(step)) {
      case JOIN -> ((Step.Join) step).keys().isEmpty() ? "nested loops" : "hash join";
      case AGGREGATE -> "hash grouping";
      case SORT -> "sort in memory";
      case SWEEP -> ((Sweep) step).inDriver();
      case RECURSION -> "a round at a time";
      case VALUES, ONE_ROW, WORKING_TABLE, FILTER, PROJECT, COMPACT, LIMIT, UNION ->
          "a row at a time";
      case SCAN, PROBE, RANGE, SEARCH -> throw StepKind.misplaced(step);
    };
  }

  private static String path(Step.Path path) {
    return switch (path) {
      case INDEX -> "index";
      case CONTINUOUS -> "continuous select";
      case SCAN -> "scan";
    };
  }

  private static String grouping(Step.Aggregate aggregate) {
    if (aggregate.keys().isEmpty()) {
      return aggregate.grouping() == Step.Grouping.FUSED
          ? "fold every slot, in one pass with the filters and projections below"
          : "fold every slot";
    }
    return aggregate.grouping() == Step.Grouping.FEW
        ? "one pass into 64 slots, or else sort and scan"
        : "sort if need be, and scan";
  }

  private static String join(Step.Join join) {
    boolean lookup = join.keepsLeftSlots();
    if (join.keys().isEmpty()) {
      return lookup && join.rightUnique() ? "copy one row to every slot" : "try all pairs";
    }
    String method =
        switch (join.lookup()) {
          case CHEAPEST -> cheapest(List.of("all pairs", "search", "merge"));
          case ALL_PAIRS -> "all pairs";
          case MERGE -> "merge";
        };
    return (lookup ? "look up each left row, by " : "count, expand and align, by ") + method;
  }

  private static String cheapest(List<String> names) {
    int last = names.size() - 1;
    return last == 0
        ? names.get(0)
        : "the %s of %s and %s"
            .formatted(
                last == 1 ? "cheaper" : "cheapest",
                String.join(", ", names.subList(0, last)),
                names.get(last));
  }
}
