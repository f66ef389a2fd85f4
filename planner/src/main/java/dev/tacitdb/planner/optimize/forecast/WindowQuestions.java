package dev.tacitdb.planner.optimize.forecast;

import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.operators.WindowCall.Bound;
import dev.tacitdb.planner.operators.WindowCall.Edge;
import dev.tacitdb.planner.operators.WindowCall.Exclusion;
import dev.tacitdb.planner.operators.WindowCall.Frame;
import dev.tacitdb.planner.operators.WindowCall.Unit;
import dev.tacitdb.planner.operators.WindowStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a distributed window's partitions ask of one another, as in {@code cluster/questions.h}. */
final class WindowQuestions {
  enum Question {
    /** For a value that passes from each partition to the next. */
    CARRY,
    /** For the row of a secret number. */
    LOOKUP,
    /** For the place of a value among the keys. */
    SEARCH,
    /** For a fold over a frame whose start moves. */
    SLIDE
  }

  private final List<Question> questions = new ArrayList<>();

  private WindowQuestions() {}

  static List<Question> of(WindowStep window) {
    var all = new WindowQuestions();
    // Both ends of each partition, and of each run of peers.
    all.add(window.order().isEmpty() ? 2 : 4, Question.CARRY);
    window.calls().forEach(all::call);
    return all.questions;
  }

  private void call(WindowCall call) {
    Frame frame = call.frame();
    boolean hasOffset = call.arguments().size() > 1;
    switch (call.function()) {
      case ROW_NUMBER, RANK -> {}
      case DENSE_RANK -> add(1, Question.CARRY);
      case LAG, LEAD -> add(1, hasOffset ? Question.LOOKUP : Question.CARRY);
      case NTH_VALUE -> value(frame, frame.start(), hasOffset);
      case LAST_VALUE -> value(frame, frame.end(), false);
      default -> fold(frame);
    }
  }

  private void value(Frame frame, Bound bound, boolean hasOffset) {
    findEnds(frame);
    if (hasOffset || frame.exclusion() != Exclusion.NO_OTHERS) {
      add(1, Question.LOOKUP);
    } else {
      fetch(frame.unit(), bound);
    }
  }

  private void fold(Frame frame) {
    findEnds(frame);
    if (frame.exclusion() != Exclusion.NO_OTHERS) {
      add(frame.exclusion() == Exclusion.TIES ? 3 : 2, Question.SLIDE);
    } else if (frame.start().edge() != Edge.UNBOUNDED) {
      add(1, Question.SLIDE);
    } else {
      add(1, Question.CARRY);
      fetch(frame.unit(), frame.end());
    }
  }

  private void findEnds(Frame frame) {
    for (Bound bound : List.of(frame.start(), frame.end())) {
      if (!bound.columns().isEmpty() && frame.unit() != Unit.ROWS) {
        add(frame.unit() == Unit.GROUPS ? 1 : 0, Question.CARRY);
        add(1, Question.SEARCH);
        add(1, Question.CARRY);
      }
    }
  }

  private void fetch(Unit unit, Bound bound) {
    if (!bound.columns().isEmpty()) {
      add(1, Question.LOOKUP);
    } else if (unit != Unit.ROWS || bound.edge() != Edge.CURRENT) {
      add(1, Question.CARRY);
    }
  }

  private void add(int times, Question question) {
    questions.addAll(Collections.nCopies(times, question));
  }
}
