package dev.tacitdb.planner.optimize;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.Lists;
import dev.tacitdb.planner.explain.CallText;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An operator that the product does not know: keeps every other row of each partition. */
@JsonTypeName("everyOther")
record EveryOther(int input, List<Integer> partition, List<SortKey> order) implements Sweep {
  @Override
  public Sweep over(int other, IntUnaryOperator columns) {
    return new EveryOther(
        other,
        partition.stream().map(columns::applyAsInt).toList(),
        order.stream().map(key -> key.mapColumn(columns)).toList());
  }

  @Override
  public List<Added> added() {
    return List.of();
  }

  @Override
  public boolean keepsRows() {
    return false;
  }

  @Override
  public boolean mayVary() {
    return true;
  }

  @Override
  public Optional<String> inEngine() {
    return Optional.of("sort, count, and mark");
  }

  @Override
  public String inDriver() {
    return "sort in memory";
  }

  @Override
  public Text text(List<String> names) {
    return new Text("Every other: " + new CallText(names).of(order), List.of());
  }

  @Override
  public Iterable<List<@Nullable Object>> rows(
      Iterable<List<@Nullable Object>> sorted, Runnable checkNotCanceled) {
    List<List<@Nullable Object>> all = Lists.newArrayList(sorted);
    return IntStream.range(0, all.size()).filter(i -> i % 2 == 0).mapToObj(all::get).toList();
  }
}
