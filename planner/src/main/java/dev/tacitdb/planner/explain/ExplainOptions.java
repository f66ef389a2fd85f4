package dev.tacitdb.planner.explain;

/**
 * What an EXPLAIN asks for.
 *
 * @param analyze whether the statement runs
 * @param costs whether estimates are shown
 * @param timing whether a run's times are shown
 */
public record ExplainOptions(boolean analyze, boolean costs, boolean timing, boolean json) {}
