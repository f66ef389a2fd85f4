package dev.tacitdb.planner.shape;

/** gen_random_uuid. The number tells the calls of one statement apart. */
public record RandomUuid(int call) implements Meaning {}
