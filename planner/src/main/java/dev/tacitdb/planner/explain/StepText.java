package dev.tacitdb.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** Says in one line what a step computes. */
record StepText(StepNames names, List<Long> counts) {
  String of(Plan.Sink sink) {
    return new SinkText(names).of(sink);
  }

  String of(int position, Step step) {
    if (step instanceof Step.Scan scan) {
      return "Scan " + names.table(scan.table());
    } else if (step instanceof Step.Probe probe) {
      return "Probe %s by (%s)"
          .formatted(names.table(probe.table()), columns(probe.table(), probe.key()));
    } else if (step instanceof Step.Range range) {
      return "Range of %s by (%s)%s"
          .formatted(
              names.table(range.table()),
              columns(range.table(), range.shape().key()),
              limit(range.offset(), range.count()));
    } else if (step instanceof Step.Search search) {
      return "Search of %s by (%s)"
          .formatted(names.table(search.table()), names.column(search.table(), search.column()));
    } else if (step instanceof Step.Filter filter) {
      return "Filter: " + new ExprText(names.of(filter.input())).of(filter.condition());
    } else if (step instanceof Step.Project project) {
      var text = new ExprText(names.of(project.input()));
      return project.expressions().stream().map(text::of).collect(joining(", ", "Project: ", ""));
    } else if (step instanceof Step.Sort sort) {
      return "Sort: " + new CallText(names.of(sort.input())).of(sort.keys());
    } else if (step instanceof Step.Window window) {
      return "Window: " + new CallText(names.of(window.input())).of(window);
    } else if (step instanceof Step.Series) {
      return "Series: " + names.of(position).get(names.of(position).size() - 1);
    } else if (step instanceof Step.Recursion recursion) {
      return recursion.all() ? "Recursive union all" : "Recursive union";
    } else if (step instanceof Step.WorkingTable) {
      return "Working table";
    } else if (step instanceof Step.Limit limit) {
      return "Limit" + limit(limit.offset(), limit.count());
    } else if (step instanceof Step.Aggregate aggregate) {
      return aggregate(aggregate.keys().size(), names.of(position));
    } else if (step instanceof Step.Join join) {
      return join(join);
    }
    return step instanceof Step.OneRow ? "One row" : step.getClass().getSimpleName();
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
