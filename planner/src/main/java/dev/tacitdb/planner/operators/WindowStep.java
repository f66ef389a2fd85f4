package dev.tacitdb.planner.operators;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.tacitdb.planner.explain.CallText;
import dev.tacitdb.planner.finish.Windowing;
import dev.tacitdb.planner.operators.WindowCall.Function;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds a column for each call. The partitions come in the order of an Aggregate's groups. */
@JsonTypeName("window")
public record WindowStep(
    int input, List<Integer> partition, List<SortKey> order, List<WindowCall> calls)
    implements Sweep {
  private static final Set<Function> BY_POSITION =
      EnumSet.of(
          Function.ROW_NUMBER,
          Function.LAG,
          Function.LEAD,
          Function.NTH_VALUE,
          Function.LAST_VALUE,
          Function.STRING_AGG);

  @Override
  public Sweep over(int other, IntUnaryOperator columns) {
    return new WindowStep(
        other,
        partition.stream().map(columns::applyAsInt).toList(),
        order.stream().map(key -> key.mapColumn(columns)).toList(),
        calls.stream().map(call -> call.mapColumns(columns)).toList());
  }

  @Override
  public List<Added> added() {
    return calls.stream()
        .map(call -> new Added(call.type(), call.columns(), call.function() == Function.ROW_NUMBER))
        .toList();
  }

  @Override
  public Sweep adding(IntPredicate needed) {
    List<WindowCall> kept =
        IntStream.range(0, calls.size()).filter(needed).mapToObj(calls::get).toList();
    return new WindowStep(input, partition, order, kept);
  }

  @Override
  public boolean keepsRows() {
    return true;
  }

  @Override
  public boolean mayVary() {
    return calls.stream().anyMatch(WindowStep::mayVary);
  }

  private static boolean mayVary(WindowCall call) {
    return BY_POSITION.contains(call.function())
        || call.function() == Function.CO_MOMENT
        || (call.function() == Function.SUM && call.type().kind().isFloat())
        || (call.frame().unit() == WindowCall.Unit.ROWS
            && !call.frame().equals(WindowCall.Frame.PARTITION));
  }

  @Override
  public Optional<String> inEngine() {
    return calls.stream().anyMatch(call -> call.function() == Function.STRING_AGG)
        ? Optional.empty()
        : Optional.of("sort if need be, move the live rows to the front, and scan each partition");
  }

  @Override
  public String inDriver() {
    return "sort in memory";
  }

  @Override
  public Iterable<List<@Nullable Object>> rows(
      Iterable<List<@Nullable Object>> sorted, Runnable checkNotCanceled) {
    return Windowing.rows(sorted, order, calls, checkNotCanceled);
  }

  @Override
  public Text text(List<String> names) {
    var text = new CallText(names);
    String over =
        CallText.clause("PARTITION BY ", text.columns(partition))
            + CallText.clause(" ORDER BY ", text.of(order));
    String framed =
        calls.stream().map(call -> name(call, text) + frame(call.frame())).collect(joining(", "));
    return new Text(
        "Window: %s over (%s)".formatted(framed, over.strip()),
        calls.stream().map(call -> name(call, text)).toList());
  }

  private static String name(WindowCall call, CallText text) {
    return call.function() == Function.COUNT_ROWS
        ? "count(*)"
        : text.of(call.function(), call.arguments());
  }

  private static String frame(WindowCall.Frame frame) {
    if (frame.equals(WindowCall.Frame.USUAL)) {
      return "";
    }
    boolean whole = frame.exclusion() == WindowCall.Exclusion.NO_OTHERS;
    return " %s BETWEEN %s AND %s%s"
        .formatted(
            frame.unit(),
            bound(frame.start(), "PRECEDING"),
            bound(frame.end(), "FOLLOWING"),
            whole ? "" : " EXCLUDE " + frame.exclusion().name().replace('_', ' '));
  }

  /** The offset is a secret, and its column only computes and checks it. */
  private static String bound(WindowCall.Bound bound, String outwards) {
    return switch (bound.edge()) {
      case UNBOUNDED -> "UNBOUNDED " + outwards;
      case CURRENT -> "CURRENT ROW";
      case PRECEDING, FOLLOWING -> "? " + bound.edge();
    };
  }
}
