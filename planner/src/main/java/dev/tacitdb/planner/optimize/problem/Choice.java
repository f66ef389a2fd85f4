package dev.tacitdb.planner.optimize.problem;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** One decision of the server's. None can change what a statement means. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "choice")
@JsonSubTypes({
  @JsonSubTypes.Type(Choice.Join.class),
  @JsonSubTypes.Type(Choice.Compact.class),
  @JsonSubTypes.Type(Choice.FewGroups.class),
  @JsonSubTypes.Type(Choice.Read.class),
  @JsonSubTypes.Type(Choice.Probe.class),
  @JsonSubTypes.Type(Choice.Cluster.class)
})
public sealed interface Choice {
  /** Reach the point by joining these of its members, on the left, with the rest. */
  record Join(Point point, long left) implements Choice {}

  /** Reveal the size at a point where that is permitted, and shrink to it. */
  record Compact(Point point) implements Choice {}

  /** Try the grouping that suits 64 groups or fewer. */
  record FewGroups(Point point) implements Choice {}

  /** Read a table by the access at this position in its list. */
  record Read(Point point, int access) implements Choice {}

  /** Read the member that ends at the point by a probe for each slot of its join's other side. */
  record Probe(Point point) implements Choice {}

  /** An offer of a cluster, which the driver may take up. */
  record Cluster(int cores, long partitionBytes, int serverThreads) implements Choice {}
}
