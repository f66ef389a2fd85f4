package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.PlanService;
import java.sql.SQLException;

/** The server's side of planning. */
public final class PlanSearch implements PlanService {
  @Override
  public byte[] search(byte[] request) throws SQLException {
    return new byte[0];
  }
}
