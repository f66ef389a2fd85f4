package dev.tacitdb.planner;

/** When a query runs on its server's cluster. */
public enum Distribute {
  /** If there is one, and that costs less. */
  AUTO,
  ALWAYS,
  NEVER
}
