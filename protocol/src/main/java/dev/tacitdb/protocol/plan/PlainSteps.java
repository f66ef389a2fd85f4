package dev.tacitdb.protocol.plan;

import dev.tacitdb.protocol.Catalog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which steps may run ordinary operators: those that are above an encrypted table and are not
 * <em>sensitive</em>. The engine has the same rule, and refuses a plan that marks any other.
 *
 * <p>A step is sensitive if it reads an oblivious table, draws on a sequence or a default, would
 * {@linkplain Veils unveil} a column, has a sensitive input, or uses a sensitive constant. A
 * constant (a parameter or a set of VALUES) is sensitive if a sensitive step uses it, or may be
 * handed it in a column. In a plan that writes an oblivious table every step is sensitive, since
 * each helps to decide what that table will hold.
 */
public final class PlainSteps {
  private record Constant(boolean isValues, int index) {}

  private final List<Step> steps;
  private final List<List<Integer>> readers = new ArrayList<>();
  private final Map<Constant, List<Integer>> usersOfPublicConstants = new HashMap<>();
  private final BitSet sensitive = new BitSet();
  private final BitSet feedsSensitive = new BitSet();
  private final Deque<Runnable> consequences = new ArrayDeque<>();

  private final IntUnaryOperator secretOf;

  private PlainSteps(List<Step> steps, IntUnaryOperator secretOf) {
    this.secretOf = secretOf;
    this.steps = steps;
    for (int i = 0; i < steps.size(); i++) {
      readers.add(new ArrayList<>());
      for (int input : StepInputs.of(steps.get(i))) {
        readers.get(input).add(i);
      }
      for (Constant constant : constants(steps.get(i))) {
        usersOfPublicConstants.computeIfAbsent(constant, added -> new ArrayList<>()).add(i);
      }
    }
  }

  /**
   * The positions of those steps, ascending. A padded session must not use them.
   *
   * @param secretOf of a parameter. The engine cannot tell that two hold one secret
   */
  public static List<Integer> of(
      List<Step> steps, Plan.Sink sink, Catalog catalog, IntUnaryOperator secretOf) {
    IntPredicate isEncrypted = id -> catalog.table(id).options().encrypted();
    BitSet plain = aboveEncrypted(steps, isEncrypted);
    if (plain.isEmpty() || !writtenTable(sink).allMatch(isEncrypted)) {
      return List.of();
    }
    var rule = new PlainSteps(steps, secretOf);
    Veils.unveiling(steps, catalog).forEach(rule::markSensitive);
    plain.andNot(rule.spread(isEncrypted));
    return plain.stream().boxed().toList();
  }

  private static BitSet aboveEncrypted(List<Step> steps, IntPredicate isEncrypted) {
    var above = new BitSet();
    for (int i = 0; i < steps.size(); i++) {
      boolean reads = steps.get(i) instanceof Step.TableRead read && isEncrypted.test(read.table());
      above.set(i, reads || StepInputs.of(steps.get(i)).stream().anyMatch(above::get));
    }
    return above;
  }

  private BitSet spread(IntPredicate isEncrypted) {
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if ((step instanceof Step.TableRead read && !isEncrypted.test(read.table()))
          || terms(step).anyMatch(PlainSteps::isDrawn)) {
        markSensitive(i);
      }
    }
    while (!consequences.isEmpty()) {
      consequences.pop().run();
    }
    return sensitive;
  }

  private void markSensitive(int step) {
    if (sensitive.get(step)) {
      return;
    }
    sensitive.set(step);
    consequences.push(
        () -> {
          readers.get(step).forEach(this::markSensitive);
          StepInputs.of(steps.get(step)).forEach(this::markFeeding);
          markConstantsOf(step);
        });
  }

  /** A condition's constants and a probe's keys do not come out in any column. */
  private void markFeeding(int step) {
    if (feedsSensitive.get(step) || steps.get(step) instanceof Step.TableRead) {
      return;
    }
    feedsSensitive.set(step);
    consequences.push(
        () -> {
          StepInputs.of(steps.get(step)).forEach(this::markFeeding);
          if (steps.get(step) instanceof Step.Project || steps.get(step) instanceof Step.Values) {
            markConstantsOf(step);
          }
        });
  }

  private void markConstantsOf(int step) {
    for (Constant constant : constants(steps.get(step))) {
      List<Integer> users = usersOfPublicConstants.remove(constant);
      if (users != null) {
        users.forEach(this::markSensitive);
      }
    }
  }

  private List<Constant> constants(Step step) {
    if (step instanceof Step.Values values) {
      return List.of(new Constant(true, values.index()));
    }
    return terms(step)
        .filter(Expr.Parameter.class::isInstance)
        .map(term -> new Constant(false, secretOf.applyAsInt(((Expr.Parameter) term).index())))
        .toList();
  }

  private static Stream<Expr> terms(Step step) {
    return StepExpressions.of(step).stream().flatMap(Expr::terms);
  }

  /** A sequence counts the rows of whichever tables have drawn on it. */
  private static boolean isDrawn(Expr term) {
    return term instanceof Expr.Call call
        && (call.operator().isVolatile() || call.operator().namesSequence());
  }

  private static IntStream writtenTable(Plan.Sink sink) {
    return sink instanceof Plan.Write write ? IntStream.of(write.table()) : IntStream.empty();
  }
}
