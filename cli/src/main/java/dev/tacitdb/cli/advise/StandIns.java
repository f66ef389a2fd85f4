package dev.tacitdb.cli.advise;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepOutputs;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces the steps that only the driver has, and the optimizer cannot read, by others with the
 * same columns. The result shows how a statement uses its tables, and must never be run.
 */
final class StandIns {
  private StandIns() {}

  static Plan in(Plan plan, Catalog catalog) {
    List<Step> steps = new ArrayList<>();
    List<List<SqlType>> types = new ArrayList<>();
    for (Step step : plan.steps()) {
      List<SqlType> own = StepOutputs.TYPES.of(step, types::get, catalog);
      types.add(own);
      steps.add(standIn(step, own));
    }
    return new Plan(plan.schemaVersion(), steps, plan.sink());
  }

  private static Step standIn(Step step, List<SqlType> types) {
    if (step instanceof Step.WorkingTable) {
      return new Step.Values(0, types);
    } else if (step instanceof Step.Recursion recursion) {
      return new Step.Union(List.of(recursion.seed(), recursion.next()));
    }
    return step;
  }
}
