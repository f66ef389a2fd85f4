package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.Command;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators of a split statement's parts in one list, so that names carry across them. */
final class SplitTree {
  private final List<Report.Operator> operators = new ArrayList<>();

  /**
   * For each operator, a step with its columns. One with no text of its own is worded from that.
   */
  private final List<Step> steps = new ArrayList<>();

  private final List<Report.Reveal> reveals = new ArrayList<>();

  /** How the driver's rows reach the first step of a return trip. */
  record Upload(int input, String algorithm, List<String> hostLearns) {}

  int add(Report.Operator operator, Step step) {
    operators.add(operator);
    steps.add(step);
    return steps.size() - 1;
  }

  int addFetch(String part, Command.Run run, EngineOperators engine, @Nullable Analysis analysis) {
    int first = steps.size();
    List<Step> plan = run.plan().steps();
    for (Report.Operator operator : list(part, engine, analysis)) {
      if (operator.step() >= 0) {
        add(
            operator.placed(part, first, ""),
            StepInputs.map(plan.get(operator.step()), input -> first + input));
      } else {
        add(operator.placed(part, first, "Fetch"), new Step.Compact(steps.size() - 1));
      }
    }
    return steps.size() - 1;
  }

  /** Its steps are the batch, a filter of the real rows, and the sink's row. */
  void addReturn(
      String part,
      Command.Run run,
      EngineOperators engine,
      @Nullable Analysis analysis,
      Upload upload) {
    int first = steps.size();
    List<Report.Operator> own = list(part, engine, analysis);
    Report.Operator batch = own.get(0);
    add(
        new Report.Operator(
            part,
            batch.step(),
            "Batch",
            List.of(upload.input()),
            upload.algorithm(),
            "the driver and the engine",
            List.of(),
            batch.bound(),
            upload.hostLearns(),
            null,
            batch.actual()),
        new Step.Compact(upload.input()));
    add(own.get(1).placed(part, first, "Filter: the row is real"), new Step.Compact(first));
    add(
        own.get(2).placed(part, first, ""),
        StepInputs.map(run.plan().steps().get(2), in -> first + in));
    add(own.get(3).placed(part, first, own.get(3).operation()), new Step.Compact(first));
  }

  private List<Report.Operator> list(
      String part, EngineOperators engine, @Nullable Analysis analysis) {
    if (analysis != null) {
      reveals.addAll(Report.reveals(part, analysis));
    }
    return engine.list(analysis);
  }

  List<Report.Reveal> reveals() {
    return reveals;
  }

  List<Report.Operator> operators(Catalog catalog, List<Long> counts) {
    var text = new StepText(new StepNames(steps, catalog), counts);
    List<Report.Operator> worded = new ArrayList<>();
    for (Report.Operator operator : operators) {
      int at = worded.size();
      worded.add(
          operator.operation().isEmpty()
              ? operator.placed(operator.part(), 0, text.of(at, steps.get(at)))
              : operator);
    }
    return worded;
  }
}
