package dev.tacitdb.planner.shape;

/** extract, date_part or date_trunc. The field is no operand, but part of the shape. */
public record FieldFunction(String name, String field) implements Meaning {}
