package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.relational.SourceTable;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What a plan reads besides its parameters: tables, VALUES lists and counts. Each use of a WITH
 * query gets the same positions, so that it can run once.
 */
final class Inputs {
  private final Steps steps;
  private final Shape shape;
  private final List<@Nullable Object> arguments;
  private final List<ValuesInput> values = new ArrayList<>();
  private final List<Count> counts = new ArrayList<>();
  private final Map<Integer, String> aliases = new HashMap<>();

  Inputs(Steps steps, Shape shape, List<@Nullable Object> arguments) {
    this.steps = steps;
    this.shape = shape;
    this.arguments = arguments;
  }

  List<ValuesInput> values() {
    return List.copyOf(values);
  }

  List<Count> counts() {
    return List.copyOf(counts);
  }

  Map<Integer, String> aliases() {
    return Map.copyOf(aliases);
  }

  /** A table's width takes in its hidden row id if that is wanted. */
  Relation scan(SourceTable.Origin origin, int width) {
    if (origin instanceof SourceTable.Listed listed) {
      int list = listed.list();
      return values(ValuesInput.inferred(list, shape.valuesLists().get(list), arguments));
    }
    var stored = (SourceTable.Stored) origin;
    Catalog.Table table = stored.table();
    List<SqlType> types = new ArrayList<>();
    table.columns().forEach(column -> types.add(column.type()));
    types.add(SqlType.BIGINT);
    int scan = steps.add(new Step.Scan(table.id(), Relation.ordinals(width)));
    aliases.put(scan, stored.alias());
    return Relation.of(scan, types.subList(0, width));
  }

  Relation values(ValuesInput input) {
    var step = new Step.Values(Positions.in(values, input), input.types());
    return Relation.of(steps.add(step), input.types());
  }

  int offset(@Nullable RexNode offset) {
    return count(offset, true);
  }

  int limit(@Nullable RexNode limit) {
    return count(limit, false);
  }

  private int count(@Nullable RexNode count, boolean isOffset) {
    return count == null
        ? Step.Limit.ABSENT
        : Positions.in(counts, new Count(((RexDynamicParam) count).getIndex(), isOffset));
  }
}
