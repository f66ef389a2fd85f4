package dev.tacitdb.planner.optimize;

import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;

/** Questions about the form of a physical plan. */
final class Plans {
  private Plans() {}

  static Plan optimized(Rel logical) throws SQLException {
    return new Optimizer(new PlanSearch()).optimize(logical.plan(), Clinic.CATALOG).plan();
  }

  static <T extends Step> List<T> steps(Plan plan, Class<T> kind) {
    return plan.steps().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The step at a position, or the first below it that is no Project. */
  static Step belowProjects(Plan plan, int position) {
    Step step = plan.steps().get(position);
    return step instanceof Step.Project project ? belowProjects(plan, project.input()) : step;
  }

  /** Whether a Filter follows a Compact, which would then have counted only some predicates. */
  static boolean revealsBetweenFilters(Plan plan) {
    return steps(plan, Step.Filter.class).stream()
        .anyMatch(filter -> belowProjects(plan, filter.input()) instanceof Step.Compact);
  }
}
