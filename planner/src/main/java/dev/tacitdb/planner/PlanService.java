package dev.tacitdb.planner;

import java.sql.SQLException;

/** The server's plan search, as the driver reaches it. The host reads the request and may lie. */
@FunctionalInterface
public interface PlanService {
  byte[] search(byte[] request) throws SQLException;
}
