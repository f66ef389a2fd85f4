package dev.tacitdb.planner.finish;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacitdb.planner.finish.Partition.Span;
import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One window function over one partition. */
public final class Windowing {
  private final WindowCall call;
  private final Partition partition;

  private Windowing(WindowCall call, Partition partition) {
    this.call = call;
    this.partition = partition;
  }

  /** A partition's rows, which are in that order, each with the calls' values. */
  public static List<List<@Nullable Object>> rows(
      Iterable<List<@Nullable Object>> sorted,
      List<Step.SortKey> order,
      List<WindowCall> calls,
      Runnable checkNotCanceled) {
    var partition = new Partition(Lists.newArrayList(sorted), order);
    List<IntFunction<@Nullable Object>> functions =
        calls.stream().map(call -> new Windowing(call, partition).function()).toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> given : partition.rows()) {
      checkNotCanceled.run();
      List<@Nullable Object> row = new ArrayList<>(given);
      functions.forEach(function -> row.add(function.apply(rows.size())));
      rows.add(row);
    }
    return rows;
  }

  /** Of a row's position. */
  private IntFunction<@Nullable Object> function() {
    return switch (call.function()) {
      case ROW_NUMBER -> row -> row + 1L;
      case RANK -> row -> partition.peers(row).from() + 1L;
      case DENSE_RANK -> row -> partition.groupOf(row) + 1L;
      case LAG -> row -> second(row) instanceof Integer n ? valueAt((long) row - n) : null;
      case LEAD -> row -> second(row) instanceof Integer n ? valueAt((long) row + n) : null;
      case NTH_VALUE -> row -> second(row) instanceof Integer n ? nth(frame(row), n) : null;
      case LAST_VALUE -> row -> last(frame(row));
      case STRING_AGG -> row -> Grouping.joined(rowsOf(frame(row)), call.arguments(), call.type());
      default -> aggregate();
    };
  }

  private IntFunction<@Nullable Object> aggregate() {
    var function = Step.AggregateFunction.valueOf(call.function().name());
    var tree = new FoldTree(new Fold(function, call.arguments(), call.type()), partition.rows());
    return row -> tree.over(frame(row));
  }

  private List<Span> frame(int row) {
    return partition.frame(row, call.frame());
  }

  private Iterable<List<@Nullable Object>> rowsOf(List<Span> frame) {
    return Iterables.concat(
        frame.stream().map(span -> partition.rows().subList(span.from(), span.to())).toList());
  }

  private @Nullable Object second(int row) {
    return call.arguments().size() < 2 ? 1 : partition.rows().get(row).get(call.arguments().get(1));
  }

  private @Nullable Object nth(List<Span> frame, int ordinal) {
    long skipped = ordinal - 1L;
    for (Span span : frame) {
      if (skipped >= 0 && span.from() + skipped < span.to()) {
        return valueAt(span.from() + skipped);
      }
      skipped -= span.to() - span.from();
    }
    return null;
  }

  private @Nullable Object last(List<Span> frame) {
    return frame.isEmpty() ? null : valueAt(frame.get(frame.size() - 1).to() - 1L);
  }

  private @Nullable Object valueAt(long row) {
    return row < 0 || row >= partition.rows().size()
        ? null
        : partition.rows().get((int) row).get(call.arguments().get(0));
  }
}
