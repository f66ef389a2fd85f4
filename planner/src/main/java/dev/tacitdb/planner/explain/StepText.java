package dev.tacitdb.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.List;

/** Says in one line what a step computes. */
record StepText(StepNames names, List<Long> counts) {
  String of(Plan.Sink sink) {
    return new SinkText(names).of(sink);
  }

  String of(int position, Step step) {
    return switch (StepKind.of(step)) {
      case SCAN -> "Scan " + names.table(((Step.Scan) step).table());
      case PROBE -> {
        var probe = (Step.Probe) step;
        yield "Probe %s by (%s)"
            .formatted(names.table(probe.table()), columns(probe.table(), probe.key()));
      }
      case RANGE -> {
        var range = (Step.Range) step;
        yield "Range of %s by (%s)%s"
            .formatted(
                names.table(range.table()),
                columns(range.table(), range.shape().key()),
                limit(range.offset(), range.count()));
      }
      case SEARCH -> {
        var search = (Step.Search) step;
        yield "Search of %s by (%s)"
            .formatted(names.table(search.table()), names.column(search.table(), search.column()));
      }
      case FILTER -> "Filter: " + new ExprText(inputOf(step)).of(((Step.Filter) step).condition());
      case PROJECT ->
          ((Step.Project) step)
              .expressions().stream()
                  .map(new ExprText(inputOf(step))::of)
                  .collect(joining(", ", "Project: ", ""));
      case SORT -> "Sort: " + new CallText(inputOf(step)).of(((Step.Sort) step).keys());
      case SWEEP -> ((Sweep) step).text(inputOf(step)).line();
      case RECURSION -> ((Step.Recursion) step).all() ? "Recursive union all" : "Recursive union";
      case WORKING_TABLE -> "Working table";
      case LIMIT -> {
        var limit = (Step.Limit) step;
        yield "Limit" + limit(limit.offset(), limit.count());
      }
      case AGGREGATE -> aggregate(((Step.Aggregate) step).keys().size(), names.of(position));
      case JOIN -> join((Step.Join) step);
      case ONE_ROW -> "One row";
      case VALUES -> "Values";
      case COMPACT -> "Compact";
      case UNION -> "Union";
    };
  }

  private List<String> inputOf(Step step) {
    return names.of(StepInputs.of(step).get(0));
  }

  private String columns(int table, List<Integer> ordinals) {
    return ordinals.stream().map(ordinal -> names.column(table, ordinal)).collect(joining(", "));
  }

  private String limit(int offset, int count) {
    return (count < 0 ? "" : " to " + counts.get(count))
        + (offset < 0 ? "" : " after " + counts.get(offset));
  }

  private static String aggregate(int keys, List<String> row) {
    String calls = String.join(", ", row.subList(keys, row.size()));
    return (keys == 0 ? "Aggregate" : "Group by " + String.join(", ", row.subList(0, keys)))
        + (calls.isEmpty() ? "" : ": " + calls);
  }

  private String join(Step.Join join) {
    List<String> conditions = new ArrayList<>();
    for (Step.JoinKey key : join.keys()) {
      conditions.add(
          names.of(join.left()).get(key.left())
              + (key.nullsEqual() ? " IS NOT DISTINCT FROM " : " = ")
              + names.of(join.right()).get(key.right()));
    }
    if (!join.residual().equals(Expr.TRUE)) {
      var text = new ExprText(names.ofPair(join));
      conditions.add(
          conditions.isEmpty() ? text.of(join.residual()) : text.operand(join.residual()));
    }
    String kind = join.kind().name();
    return kind.charAt(0)
        + ExprText.lower(join.kind()).substring(1)
        + " join"
        + (conditions.isEmpty() ? "" : ": " + String.join(" AND ", conditions));
  }
}
