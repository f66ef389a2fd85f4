package dev.tacitdb.planner;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.stream.Collectors;

/**
 * A plan in one line. After a table, {@code @} is a probe and a list of columns a range. {@code ?}
 * is a filter, {@code !} a compaction, {@code ~} a loss of order, and parentheses are a join.
 */
public record Sketch(Plan plan, Catalog catalog) {
  @Override
  public String toString() {
    return of(plan.steps().size() - 1);
  }

  private String of(int position) {
    Step step = plan.steps().get(position);
    if (step instanceof Step.TableRead read) {
      return catalog.table(read.table()).name() + path(read);
    }
    String inputs = StepInputs.of(step).stream().map(this::of).collect(Collectors.joining(" "));
    if (step instanceof Step.Join join) {
      return "(" + inputs + ")" + (join.lookup() == Step.Lookup.CHEAPEST ? "" : join.lookup());
    } else if (step instanceof Step.Compact compact) {
      return inputs + "!" + (compact.methods().equals(Step.Select.USUAL) ? "" : compact.methods());
    } else if (step instanceof Step.Aggregate aggregate) {
      return inputs + " " + aggregate.grouping();
    } else if (step instanceof Step.Limit) {
      return inputs + " limit";
    }
    return inputs + (step instanceof Step.Filter ? "?" : step instanceof Step.Union ? "~" : "");
  }

  private static String path(Step.TableRead read) {
    if (read instanceof Step.Range range) {
      return range.shape().key().toString() + range.paths();
    }
    return read instanceof Step.Probe probe ? "@" + probe.paths() : "";
  }
}
