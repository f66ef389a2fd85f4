package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.Map;

/** Physical steps, and for each one that may reveal something, the points that it computes. */
public record Approved(List<Step> steps, Map<Integer, List<Point>> points) {}
