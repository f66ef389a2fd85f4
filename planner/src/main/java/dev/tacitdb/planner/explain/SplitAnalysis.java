package dev.tacitdb.planner.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a split statement did.
 *
 * @param stepRows that each of the driver's steps gave
 * @param back the return trip, if there is one
 * @param rows that the statement gave or wrote
 */
public record SplitAnalysis(
    List<Analysis> fetches, List<Long> stepRows, @Nullable Analysis back, long nanos, long rows) {}
