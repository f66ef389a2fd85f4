package dev.tacitdb.planner.finish;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;

/** Enumerables that do no work until they are read. */
final class Lazily {
  private Lazily() {}

  /** Asks for the rows again at each reading. */
  static <T> Enumerable<T> each(Supplier<Enumerable<T>> rows) {
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<T> enumerator() {
        return rows.get().enumerator();
      }
    };
  }

  /** Calcite's take asks for one row more, which may fail or never come. */
  static <T> Enumerable<T> first(Enumerable<T> rows, int count) {
    return each(
        () -> {
          List<T> taken = new ArrayList<>();
          try (Enumerator<T> each = rows.enumerator()) {
            while (taken.size() < count && each.moveNext()) {
              taken.add(each.current());
            }
          }
          return Linq4j.asEnumerable(taken);
        });
  }

  /** Keeps the rows from the first reading. */
  static <T> Enumerable<T> once(Enumerable<T> rows) {
    Supplier<List<T>> kept = Suppliers.memoize(rows::toList);
    return each(() -> Linq4j.asEnumerable(kept.get()));
  }
}
