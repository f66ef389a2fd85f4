package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.search.Search;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

/** The server's side of planning. It keeps no state, so threads may share it. */
public final class PlanSearch implements PlanService {
  private final Optional<Choice.Cluster> cluster;

  public PlanSearch() {
    this(Optional.empty());
  }

  public PlanSearch(Optional<Choice.Cluster> cluster) {
    this.cluster = cluster;
  }

  @Override
  public byte[] search(byte[] request) throws SQLException {
    Problem problem = Messages.problem(request);
    try {
      return Messages.reply(
          Stream.concat(Search.solve(problem).stream(), cluster.stream()).toList());
    } catch (RuntimeException e) {
      // Facts that contradict each other surface as a missing column, part or plan.
      throw Messages.malformed("The request for a plan", e);
    }
  }
}
