package dev.tacitdb.planner.relational;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.shape.Over;
import dev.tacitdb.planner.syntax.Markers;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** DISTINCT ON, and the limits that a Limit step cannot apply, as filters on window functions. */
public final class RowLimits {
  private final Terms terms;

  RowLimits(Terms terms) {
    this.terms = terms;
  }

  /** The columns of the {@link Markers} by their names, given the sort keys that end the row. */
  static Map<String, Integer> markers(RelNode rows, List<SqlNode> hidden) {
    Map<String, Integer> markers = new HashMap<>();
    for (int i = 0; i < hidden.size(); i++) {
      if (hidden.get(i) instanceof SqlCall call
          && call.getOperator() instanceof Opaque marker
          && marker.meaning() instanceof Meaning.Function function
          && Markers.isMarker(function.name())) {
        int column = Terms.width(rows) - hidden.size() + i;
        if (rows instanceof Project row && Terms.readsColumns(row.getProjects().get(column))) {
          throw new Refusal(
              SqlState.INVALID_COLUMN_REFERENCE,
              "LIMIT and OFFSET cannot use their query's columns");
        }
        markers.put(function.name(), column);
      }
    }
    return markers;
  }

  /** Applies the markers among a query's sort keys. */
  RelNode apply(RelNode input, RelCollation collation, Map<String, Integer> markers) {
    List<Step.SortKey> all = keys(collation);
    List<RexNode> row = Terms.columns(input);
    RelNode rows = input;
    Integer divider = markers.get(Markers.DISTINCT_ON);
    List<Step.SortKey> order =
        all.stream().filter(key -> !markers.containsValue(key.column())).toList();
    if (divider != null) {
      refuseUnsortedSeries(input, all);
      List<RexNode> partition =
          all.stream()
              .takeWhile(key -> key.column() != divider)
              .map(key -> row.get(key.column()))
              .toList();
      rows =
          keep(
              rows,
              terms.over(
                  Over.IS_FIRST,
                  List.of(),
                  order.subList(partition.size(), order.size()),
                  row,
                  partition));
    }
    boolean ties = markers.containsKey(Markers.LIMIT_WITH_TIES);
    List<RexNode> counts =
        Stream.of(Markers.OFFSET, ties ? Markers.LIMIT_WITH_TIES : Markers.LIMIT)
            .map(markers::get)
            .map(column -> column == null ? terms.call("null") : row.get(column))
            .toList();
    if (counts.stream().anyMatch(Terms::readsColumns)) {
      rows =
          keep(
              rows,
              terms.over(
                  ties ? Over.IS_KEPT_WITH_TIES : Over.IS_KEPT, counts, order, row, List.of()));
    }
    return rows;
  }

  /** PostgreSQL expands it before DISTINCT ON or after, by whether the query has an ORDER BY. */
  private static void refuseUnsortedSeries(RelNode input, List<Step.SortKey> keys) {
    if (input instanceof Project project) {
      List<RexNode> unsorted = new ArrayList<>(project.getProjects());
      keys.forEach(key -> unsorted.remove(project.getProjects().get(key.column())));
      if (unsorted.stream().anyMatch(column -> Terms.contains(column, Terms::isSeries))) {
        throw Refusal.unsupported("generate_series beside DISTINCT ON, rather than in FROM,");
      }
    }
  }

  /** The same rows. A window, unlike a limit, can be applied to many sets of them at once. */
  RelNode asWindow(Sort sort) {
    if (sort.offset == null && sort.fetch == null) {
      return sort.getInput();
    }
    List<RexNode> counts = List.of(count(sort.offset), count(sort.fetch));
    return keep(
        sort.getInput(),
        terms.over(
            Over.IS_KEPT, counts, keys(sort.getCollation()), Terms.columns(sort), List.of()));
  }

  private RexNode count(@Nullable RexNode count) {
    return count instanceof RexDynamicParam slot
        ? terms.call(new Opaque(new Meaning.Slot(slot.getIndex(), true)), List.of())
        : terms.call("null");
  }

  private RelNode keep(RelNode rows, RexNode test) {
    List<RexNode> row = Terms.columns(rows);
    RelNode tested = Terms.project(rows, Terms.concat(row, List.of(test)));
    return Terms.project(terms.filter(tested, List.of(Terms.columns(tested).get(row.size()))), row);
  }

  public static List<Step.SortKey> keys(RelCollation collation) {
    return collation.getFieldCollations().stream()
        .map(
            key ->
                new Step.SortKey(
                    key.getFieldIndex(),
                    key.getDirection().isDescending(),
                    key.nullDirection == RelFieldCollation.NullDirection.FIRST))
        .toList();
  }
}
