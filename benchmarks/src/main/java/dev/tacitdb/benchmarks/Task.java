package dev.tacitdb.benchmarks;

import java.sql.SQLException;

/** Work to time. Only {@link #run} counts. */
public interface Task {
  default void before() throws SQLException {}

  void run() throws SQLException;

  default void after() throws SQLException {}
}
