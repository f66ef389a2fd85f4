package dev.tacitdb.jdbc.value;

import com.google.common.math.IntMath;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.pattern.ArrayText;
import dev.tacitdb.protocol.SqlState;
import java.lang.reflect.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is bound to the question mark of {@code ANY (?)} or {@code ALL (?)}. */
public record ArrayArgument(List<@Nullable Object> items) {
  /** A copy of a Java array, whose items may be primitive. */
  static ArrayArgument copyOf(Object array) throws SQLException {
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      Object item = Arguments.of(Array.get(array, i));
      Unsupported.unless(!(item instanceof ArrayArgument), "arrays of arrays");
      items.add(item);
    }
    return new ArrayArgument(items);
  }

  /** From an array or its text. To ANY and ALL, a NULL is the same as an array of one. */
  public static ArrayArgument of(@Nullable Object argument) throws SQLException {
    if (argument instanceof ArrayArgument array) {
      return array;
    } else if (argument == null) {
      return new ArrayArgument(Collections.singletonList(null));
    } else if (argument instanceof String text) {
      try {
        return new ArrayArgument(new ArrayList<@Nullable Object>(ArrayText.items(text)));
      } catch (Refusal refusal) {
        throw refusal.toSqlException();
      }
    }
    throw SqlState.WRONG_OBJECT_TYPE.exception("The parameter of ANY or ALL must be an array");
  }

  /** Its last item is repeated up to a power of two, so that a few plans serve all lengths. */
  public List<@Nullable Object> padded() {
    List<@Nullable Object> padded = new ArrayList<>(items);
    if (!items.isEmpty()) {
      int missing = IntMath.ceilingPowerOfTwo(items.size()) - items.size();
      padded.addAll(Collections.nCopies(missing, items.get(items.size() - 1)));
    }
    return padded;
  }
}
