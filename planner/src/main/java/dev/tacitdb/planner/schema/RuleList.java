package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of a table's lists, and what a statement has taken out of it and appended to it. */
final class RuleList<T> {
  private static final int NEW = -1;

  /** A new check or default comes with its formula. */
  private record Entry<T>(T rule, int position, SchemaChanges.@Nullable Formula formula) {}

  private final List<Entry<T>> entries = new ArrayList<>();
  private final List<Integer> dropped = new ArrayList<>();

  RuleList(List<T> rules) {
    rules.forEach(rule -> entries.add(new Entry<>(rule, entries.size(), null)));
  }

  List<T> current() {
    return entries.stream().map(Entry::rule).toList();
  }

  List<Integer> dropped() {
    return dropped;
  }

  List<T> added() {
    return additions().map(Entry::rule).toList();
  }

  <R> List<R> added(BiFunction<T, SchemaChanges.Formula, R> message) {
    return additions()
        .map(entry -> message.apply(entry.rule(), Objects.requireNonNull(entry.formula())))
        .toList();
  }

  void add(T rule, SchemaChanges.@Nullable Formula formula) {
    if (entries.size() >= Limits.RULES) {
      throw new Refusal(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "A table can have at most "
              + Limits.RULES
              + " indexes, and as many checks and foreign keys");
    }
    entries.add(new Entry<>(rule, NEW, formula));
  }

  /** Gives those that it has taken out. */
  List<T> drop(Predicate<T> unwanted) {
    List<Entry<T>> going = entries.stream().filter(entry -> unwanted.test(entry.rule())).toList();
    entries.removeIf(entry -> unwanted.test(entry.rule()));
    going.stream().map(Entry::position).filter(position -> position != NEW).forEach(dropped::add);
    return going.stream().map(Entry::rule).toList();
  }

  /** For a new name or new ordinals, which leave the engine's rule in its place. */
  void restate(UnaryOperator<T> change) {
    entries.replaceAll(
        entry -> new Entry<>(change.apply(entry.rule()), entry.position(), entry.formula()));
  }

  private Stream<Entry<T>> additions() {
    return entries.stream().filter(entry -> entry.position() == NEW);
  }
}
