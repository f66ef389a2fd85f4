package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.Map;

/** Physical steps, and for those that shed or gather rows, the points that they compute. */
public record Approved(List<Step> steps, Map<Integer, List<Point>> points) {}
