package dev.tacitdb.planner.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an EXPLAIN says. Its JSON format is this record's components.
 *
 * @param split how the statement is divided, if the driver has a part
 * @param operators each after its inputs, so that the last is the root
 * @param costMillis of all the engine's operators
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Report(
    String mode,
    @Nullable String split,
    String hostLearns,
    List<Operator> operators,
    @Nullable Double costMillis,
    @Nullable Run run) {
  static final String DRIVER = "driver";

  /**
   * A step, or what becomes of the last step's rows.
   *
   * @param part of a split statement
   * @param inputs places in the list of operators
   * @param step its position in its plan and in the host's trace; negative for the root
   * @param stages those of a cluster that are expected to end with it
   * @param bound the most slots that it can give
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Operator(
      @Nullable String part,
      int step,
      String operation,
      List<Integer> inputs,
      String algorithm,
      String runsIn,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> stages,
      long bound,
      List<String> hostLearns,
      @Nullable Expected expected,
      @Nullable Actual actual) {
    /** In a list where its plan begins at an offset. */
    Operator placed(@Nullable String in, int offset, String words) {
      List<Integer> moved = inputs.stream().map(input -> offset + input).toList();
      return new Operator(
          in, step, words, moved, algorithm, runsIn, stages, bound, hostLearns, expected, actual);
    }
  }

  /** The planner's estimate. The cost is the operator's own, on one thread. */
  record Expected(long slots, double costMillis) {}

  /** The algorithms are those that the engine chose as it ran. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Actual(long slots, List<String> algorithms, @Nullable Double millis) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Run(long rows, List<Reveal> revealed, @Nullable Double millis) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Reveal(@Nullable String part, int step, String reason, long value) {}

  static List<Reveal> reveals(@Nullable String part, Analysis analysis) {
    return analysis.revealed().stream()
        .map(reveal -> new Reveal(part, reveal.step(), reveal.reason(), reveal.value()))
        .toList();
  }
}
