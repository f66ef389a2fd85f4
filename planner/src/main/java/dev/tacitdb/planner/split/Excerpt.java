package dev.tacitdb.planner.split;

import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.Map;

/**
 * Logical steps that stand alone.
 *
 * @param aliases by the positions of scans
 */
public record Excerpt(List<Step> steps, Map<Integer, String> aliases) {}
