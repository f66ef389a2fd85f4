package dev.tacitdb.planner.finish;

import com.google.common.base.Suppliers;
import dev.tacitdb.protocol.plan.Step;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/**
 * A hash join. Calcite's own builds its table at each reading, and so would do it for each round of
 * a recursion.
 */
final class Joining {
  private final Step.Join join;
  private final Predicate<List<@Nullable Object>> residual;
  private final Allowance allowance;
  private final List<Integer> leftKeys;
  private final List<Integer> rightKeys;

  /** An input, which is fixed if each reading gives the same rows. */
  record Side(Enumerable<List<@Nullable Object>> rows, int width, boolean fixed) {}

  /** A side's rows, and their positions by key. */
  private record Table(
      List<List<@Nullable Object>> rows, Map<List<@Nullable Object>, List<Integer>> byKey) {}

  /** The join carries all of its right side's columns. */
  Joining(Step.Join join, Predicate<List<@Nullable Object>> residual, Allowance allowance) {
    this.join = join;
    this.residual = residual;
    this.allowance = allowance;
    leftKeys = join.keys().stream().map(Step.JoinKey::left).toList();
    rightKeys = join.keys().stream().map(Step.JoinKey::right).toList();
  }

  Enumerable<List<@Nullable Object>> rows(Side left, Side right) {
    boolean mirrored = join.kind() == Step.JoinKind.INNER && left.fixed() && !right.fixed();
    Side built = mirrored ? left : right;
    Supplier<Table> fresh = () -> table(built.rows().toList(), mirrored ? leftKeys : rightKeys);
    Supplier<Table> table = built.fixed() ? Suppliers.memoize(fresh::get) : fresh;
    return Lazily.each(
        () ->
            mirrored
                ? probeLeft(table.get(), right)
                : probeRight(left, table.get(), right.width()));
  }

  private static Table table(List<List<@Nullable Object>> rows, List<Integer> keys) {
    return new Table(
        rows,
        IntStream.range(0, rows.size())
            .boxed()
            .collect(Collectors.groupingBy(row -> Row.key(Row.select(rows.get(row), keys)))));
  }

  private Enumerable<List<@Nullable Object>> probeLeft(Table left, Side right) {
    return right
        .rows()
        .selectMany(
            row ->
                candidates(left, Row.select(row, rightKeys))
                    .select(other -> Row.concat(left.rows().get(other), row))
                    .where(this::passes));
  }

  private Enumerable<List<@Nullable Object>> probeRight(Side left, Table right, int rightWidth) {
    Set<Integer> matched = new HashSet<>();
    Enumerable<List<@Nullable Object>> rows =
        left.rows().selectMany(row -> joined(row, right, rightWidth, matched));
    if (join.kind() != Step.JoinKind.FULL) {
      return rows;
    }
    return rows.concat(
        Linq4j.asEnumerable(IntStream.range(0, right.rows().size()).boxed().toList())
            .where(other -> !matched.contains(other))
            .select(other -> Row.concat(nulls(left.width()), right.rows().get(other))));
  }

  private Enumerable<List<@Nullable Object>> joined(
      List<@Nullable Object> row, Table right, int rightWidth, Set<Integer> matched) {
    Enumerable<Integer> partners =
        candidates(right, Row.select(row, leftKeys))
            .where(other -> passes(Row.concat(row, right.rows().get(other))));
    return switch (join.kind()) {
      case SEMI -> partners.any() ? Linq4j.singletonEnumerable(row) : Linq4j.emptyEnumerable();
      case ANTI -> partners.any() ? Linq4j.emptyEnumerable() : Linq4j.singletonEnumerable(row);
      case MARK -> Linq4j.singletonEnumerable(Row.concat(row, List.of(partners.any())));
      case INNER, LEFT, FULL -> {
        List<Integer> found = partners.toList();
        if (join.kind() == Step.JoinKind.FULL) {
          matched.addAll(found);
        }
        yield found.isEmpty() && join.kind() != Step.JoinKind.INNER
            ? Linq4j.singletonEnumerable(Row.concat(row, nulls(rightWidth)))
            : Linq4j.asEnumerable(found).select(other -> Row.concat(row, right.rows().get(other)));
      }
    };
  }

  private Enumerable<Integer> candidates(Table table, List<@Nullable Object> key) {
    for (int i = 0; i < key.size(); i++) {
      if (key.get(i) == null && !join.keys().get(i).nullsEqual()) {
        return Linq4j.emptyEnumerable();
      }
    }
    return Linq4j.asEnumerable(table.byKey().getOrDefault(Row.key(key), List.of()));
  }

  private boolean passes(List<@Nullable Object> pair) {
    allowance.checkNotCanceled();
    return residual.test(pair);
  }

  private static List<@Nullable Object> nulls(int width) {
    return Collections.<@Nullable Object>nCopies(width, null);
  }
}
