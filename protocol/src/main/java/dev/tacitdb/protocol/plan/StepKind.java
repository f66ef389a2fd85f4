package dev.tacitdb.protocol.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Map;
import java.util.stream.Stream;

/**
 * Names each kind of {@link Step}, for a switch expression. None of those has a default, so the
 * compiler lists those that a new kind has yet to join.
 */
public enum StepKind {
  SCAN(Step.Scan.class),
  PROBE(Step.Probe.class),
  RANGE(Step.Range.class),
  SEARCH(Step.Search.class),
  VALUES(Step.Values.class),
  ONE_ROW(Step.OneRow.class),
  FILTER(Step.Filter.class),
  PROJECT(Step.Project.class),
  COMPACT(Step.Compact.class),
  SORT(Step.Sort.class),
  LIMIT(Step.Limit.class),
  AGGREGATE(Step.Aggregate.class),
  JOIN(Step.Join.class),
  UNION(Step.Union.class),
  RECURSION(Step.Recursion.class),
  WORKING_TABLE(Step.WorkingTable.class),
  SWEEP(Sweep.class);

  private static final Map<Class<?>, StepKind> BY_RECORD =
      Stream.of(values()).collect(toUnmodifiableMap(kind -> kind.record, kind -> kind));

  private final Class<? extends Step> record;

  StepKind(Class<? extends Step> record) {
    this.record = record;
  }

  public static StepKind of(Step step) {
    return step instanceof Sweep
        ? SWEEP
        : requireNonNull(BY_RECORD.get(step.getClass()), "A step has no StepKind");
  }

  /** For a case that cannot arise, such as a driver's own step in a plan for the engine. */
  public static IllegalStateException misplaced(Step step) {
    return new IllegalStateException("A step of kind " + of(step) + " has no place here");
  }
}
