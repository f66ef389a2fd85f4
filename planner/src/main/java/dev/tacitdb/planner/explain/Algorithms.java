package dev.tacitdb.planner.explain;

import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;

/** Names the algorithms that a plan approves for a step. */
final class Algorithms {
  private static final String WINDOW =
      "sort if need be, move the live rows to the front, and scan each partition";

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
    if (step instanceof Step.Scan || step instanceof Step.Search) {
      return "read every slot";
    } else if (step instanceof Step.Probe probe) {
      return cheapest(probe.paths().stream().map(Algorithms::path).toList());
    } else if (step instanceof Step.Range range) {
      return cheapest(range.paths().stream().map(Algorithms::path).toList());
    } else if (step instanceof Step.Filter) {
      return "test every slot, and mark those that fail as dead";
    } else if (step instanceof Step.Project) {
      return "compute for every slot";
    } else if (step instanceof Step.Compact compact) {
      return cheapest(compact.methods().stream().map(m -> ExprText.lower(m) + " select").toList());
    } else if (step instanceof Step.Sort) {
      return "bitonic sort, unless the rows are in order already";
    } else if (step instanceof Step.Window) {
      return WINDOW;
    } else if (step instanceof Step.Limit) {
      return "move the live rows to the front, and cut";
    } else if (step instanceof Step.Aggregate aggregate) {
      return grouping(aggregate);
    } else if (step instanceof Step.Join join) {
      return join(join);
    }
    if (step instanceof Step.Union union) {
      return union.inputs().size() == 1 ? "forget the order" : "append every slot";
    }
    return "take from the request";
  }

  static String plain(Step step) {
    if (step instanceof Step.Scan) {
      return "read the live rows";
    } else if (step instanceof Step.Search) {
      return "search the dictionary, and scan its vector";
    } else if (step instanceof Step.TableRead) {
      return "plain index";
    } else if (step instanceof Step.Window) {
      return WINDOW;
    } else if (step instanceof Step.Filter) {
      return "drop the rows that fail";
    } else if (step instanceof Step.Sort) {
      return "comparison sort, or bitonic sort for narrow rows";
    } else if (step instanceof Step.Aggregate aggregate && !aggregate.keys().isEmpty()) {
      return "hash grouping";
    }
    if (step instanceof Step.Join join) {
      return join.keys().isEmpty() ? "nested loop" : "hash join";
    }
    return step instanceof Step.Compact ? "no dead slot is left to shed" : "one pass over the rows";
  }

  static String inDriver(Step step) {
    if (step instanceof Step.Join join) {
      return join.keys().isEmpty() ? "nested loops" : "hash join";
    } else if (step instanceof Step.Aggregate) {
      return "hash grouping";
    } else if (step instanceof Step.Sort || step instanceof Step.Window) {
      return "sort in memory";
    }
    return step instanceof Step.Recursion ? "a round at a time" : "a row at a time";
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
