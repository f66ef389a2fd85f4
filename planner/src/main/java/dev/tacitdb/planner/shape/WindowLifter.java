package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.operators.WindowCall;
import dev.tacitdb.planner.operators.WindowCall.Bound;
import dev.tacitdb.planner.operators.WindowCall.Edge;
import dev.tacitdb.planner.operators.WindowCall.Exclusion;
import dev.tacitdb.planner.operators.WindowCall.Unit;
import dev.tacitdb.planner.syntax.Words;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Lifts a window function to one {@link Over} call, which Calcite takes for a scalar function. */
final class WindowLifter {
  private static final Set<String> WINDOW_ONLY =
      Words.of(
          "cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number");

  /** A window, with what it takes from a named one. */
  private record Window(List<SqlNode> partition, List<SqlNode> order, SqlWindow frame) {}

  private final UnaryOperator<SqlNode> expressions;

  /** Those of the current SELECT, or null in a place that allows no window function. */
  private @Nullable Map<String, Window> named;

  private SqlState misplaced = SqlState.WINDOWING_ERROR;

  WindowLifter(UnaryOperator<SqlNode> expressions) {
    this.expressions = expressions;
  }

  static boolean isWindowOnly(String function) {
    return WINDOW_ONLY.contains(function);
  }

  /** Lifts a select list or an ORDER BY, given the WINDOW clause of its query. */
  <T> T allowed(List<SqlNode> declarations, Supplier<T> lifting) {
    Map<String, Window> windows = new HashMap<>();
    for (SqlNode declaration : declarations) {
      SqlWindow window = (SqlWindow) declaration;
      String name = Objects.requireNonNull(window.getDeclName()).getSimple();
      if (windows.put(name, resolve(window, windows)) != null) {
        throw error("The window \"" + name + "\" is defined twice");
      }
    }
    return within(windows, misplaced, lifting);
  }

  <T> T forbidden(SqlState state, Supplier<T> lifting) {
    return within(null, state, lifting);
  }

  private <T> T within(@Nullable Map<String, Window> windows, SqlState state, Supplier<T> lifting) {
    Map<String, Window> outerWindows = named;
    SqlState outerState = misplaced;
    named = windows;
    misplaced = state;
    T lifted = lifting.get();
    named = outerWindows;
    misplaced = outerState;
    return lifted;
  }

  SqlNode lift(String function, Supplier<List<SqlNode>> arguments, SqlNode over) {
    if (named == null) {
      throw new Refusal(
          misplaced,
          "A window function can stand only in a select list or ORDER BY, and not within an aggregate or another window function");
    }
    Window window =
        over instanceof SqlWindow written
            ? resolve(written, named)
            : find((SqlIdentifier) over, named);
    return forbidden(SqlState.WINDOWING_ERROR, () -> call(function, arguments.get(), window));
  }

  private SqlNode call(String function, List<SqlNode> arguments, Window window) {
    List<SqlNode> operands = new ArrayList<>(arguments);
    WindowCall.Frame frame = frame(window, operands);
    List<Step.SortKey> order = SelectItems.directions(window.order, operands.size());
    window.order.forEach(key -> operands.add(expressions.apply(SelectItems.sortValue(key))));
    var over = new Over(function, arguments.size(), frame, order, operands.size());
    for (SqlNode key : window.partition) {
      GroupingLifter.members(key).forEach(member -> operands.add(expressions.apply(member)));
    }
    return new Opaque(over).call(operands);
  }

  private WindowCall.Frame frame(Window window, List<SqlNode> operands) {
    SqlWindow written = window.frame;
    SqlNode first = written.getLowerBound();
    SqlNode last = written.getUpperBound();
    if (first == null) {
      return WindowCall.Frame.USUAL;
    }
    Unit unit = !written.isAllowPartial() ? Unit.GROUPS : written.isRows() ? Unit.ROWS : Unit.RANGE;
    int before = operands.size();
    Bound start = bound(first, operands);
    Bound end = last == null ? Bound.CURRENT : bound(last, operands);
    if (SqlWindow.isUnboundedFollowing(first)
        || (last != null && SqlWindow.isUnboundedPreceding(last))
        || (end.edge() != Edge.UNBOUNDED && end.edge().compareTo(start.edge()) < 0)) {
      throw error("A frame cannot end before it starts");
    } else if (unit == Unit.GROUPS && window.order.isEmpty()) {
      throw error("GROUPS needs an ORDER BY");
    } else if (unit == Unit.RANGE && operands.size() > before && window.order.size() != 1) {
      throw error("RANGE with an offset needs an ORDER BY of exactly one key");
    }
    return new WindowCall.Frame(unit, start, end, exclusion(written.getExclude()));
  }

  private Bound bound(SqlNode bound, List<SqlNode> operands) {
    if (!(bound instanceof SqlCall offset)) {
      return SqlWindow.isCurrentRow(bound) ? Bound.CURRENT : Bound.UNBOUNDED;
    }
    SqlNode lifted = expressions.apply(offset.operand(0));
    if (readsColumns(lifted)) {
      throw new Refusal(SqlState.INVALID_COLUMN_REFERENCE, "A frame's offset must be a constant");
    }
    operands.add(lifted);
    Edge edge = offset.getKind() == SqlKind.PRECEDING ? Edge.PRECEDING : Edge.FOLLOWING;
    return new Bound(edge, List.of(operands.size() - 1));
  }

  private static boolean readsColumns(SqlNode lifted) {
    return !(lifted instanceof SqlCall call && call.getOperator() instanceof Opaque)
        || call.getOperandList().stream().anyMatch(WindowLifter::readsColumns);
  }

  private static Exclusion exclusion(SqlLiteral written) {
    if (SqlWindow.isExcludeCurrentRow(written)) {
      return Exclusion.CURRENT_ROW;
    } else if (SqlWindow.isExcludeGroup(written)) {
      return Exclusion.GROUP;
    }
    return SqlWindow.isExcludeTies(written) ? Exclusion.TIES : Exclusion.NO_OTHERS;
  }

  private static Window resolve(SqlWindow window, Map<String, Window> named) {
    SqlIdentifier name = window.getRefName();
    if (name == null) {
      return new Window(window.getPartitionList(), window.getOrderList(), window);
    }
    Window base = find(name, named);
    if (!window.getPartitionList().isEmpty()
        || (!window.getOrderList().isEmpty() && !base.order.isEmpty())
        || base.frame.getLowerBound() != null) {
      throw error(
          "A window can add to \"" + name + "\" only an ORDER BY and a frame that it lacks");
    }
    return new Window(
        base.partition, base.order.isEmpty() ? window.getOrderList() : base.order, window);
  }

  private static Window find(SqlIdentifier name, Map<String, Window> named) {
    Window window = named.get(name.getSimple());
    if (window == null) {
      throw new Refusal(SqlState.UNDEFINED_OBJECT, "There is no window \"" + name + "\"");
    }
    return window;
  }

  private static Refusal error(String message) {
    return new Refusal(SqlState.WINDOWING_ERROR, message);
  }
}
