package dev.tacitdb.planner.shape;

/**
 * Marks, as the WHERE of a SELECT of all of a recursive query's seed, either the first operand of
 * its UNION or its working table.
 *
 * @param id tells the recursive queries of one statement apart
 */
public record Recursive(int id, boolean isWorkingTable) implements Meaning {}
