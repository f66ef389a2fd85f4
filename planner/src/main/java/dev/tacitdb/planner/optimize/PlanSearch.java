package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.search.Search;
import java.sql.SQLException;

/** The server's side of planning. It keeps no state, so threads may share it. */
public final class PlanSearch implements PlanService {
  @Override
  public byte[] search(byte[] request) throws SQLException {
    Problem problem = Messages.problem(request);
    try {
      return Messages.reply(Search.solve(problem));
    } catch (RuntimeException e) {
      // Facts that contradict each other surface as a missing column, part or plan.
      throw Messages.malformed("The request for a plan", e);
    }
  }
}
