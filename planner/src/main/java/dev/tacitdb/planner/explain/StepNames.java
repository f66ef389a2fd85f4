package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.shape.ValuesList;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A name for each column of each step: the stored column's, or how it was computed. */
final class StepNames {
  /** A name made of names could otherwise double at each step. */
  private static final int MAX_CODE_POINTS = 160;

  private final Catalog catalog;
  private final boolean qualified;
  private final List<List<String>> rows = new ArrayList<>();

  StepNames(List<Step> steps, Catalog catalog) {
    this.catalog = catalog;
    qualified = steps.stream().filter(Step.TableRead.class::isInstance).count() > 1;
    steps.forEach(step -> rows.add(row(step).map(StepNames::shortened).toList()));
  }

  List<String> of(int step) {
    return rows.get(step);
  }

  /** What a join's residual sees. */
  List<String> ofPair(Step.Join join) {
    return Stream.concat(of(join.left()).stream(), join.carry().stream().map(of(join.right())::get))
        .toList();
  }

  String table(int id) {
    return quoted(catalog.table(id).name());
  }

  String column(int table, int ordinal) {
    List<Catalog.Column> columns = catalog.table(table).columns();
    return ordinal < columns.size() ? quoted(columns.get(ordinal).name()) : "<row id>";
  }

  private Stream<String> row(Step step) {
    List<Integer> inputs = StepInputs.of(step);
    List<String> input = inputs.isEmpty() ? List.of() : of(inputs.get(0));
    var calls = new CallText(input);
    return switch (StepKind.of(step)) {
      case SCAN, PROBE, RANGE, SEARCH -> stored((Step.TableRead) step);
      case VALUES -> numbered(((Step.Values) step).types().size());
      case WORKING_TABLE -> numbered(((Step.WorkingTable) step).types().size());
      case PROJECT ->
          ((Step.Project) step).expressions().stream().map(new ExprText(input)::operand);
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield Stream.concat(
            aggregate.keys().stream().map(input::get), aggregate.calls().stream().map(calls::of));
      }
      case SWEEP -> Stream.concat(input.stream(), ((Sweep) step).text(input).added().stream());
      case JOIN -> joined((Step.Join) step);
      case ONE_ROW, FILTER, COMPACT, SORT, LIMIT, UNION, RECURSION -> input.stream();
    };
  }

  private Stream<String> stored(Step.TableRead read) {
    String prefix = qualified ? table(read.table()) + "." : "";
    return read.columns().stream().map(ordinal -> prefix + column(read.table(), ordinal));
  }

  private Stream<String> joined(Step.Join join) {
    return switch (join.kind()) {
      case INNER, LEFT, FULL -> ofPair(join).stream();
      case SEMI, ANTI -> of(join.left()).stream();
      case MARK -> Stream.concat(of(join.left()).stream(), Stream.of("<has a partner>"));
    };
  }

  private static Stream<String> numbered(int count) {
    return IntStream.range(0, count).mapToObj(ValuesList::columnName);
  }

  private static String quoted(String name) {
    return name.matches("[a-z_][a-z0-9_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String shortened(String name) {
    return name.codePointCount(0, name.length()) <= MAX_CODE_POINTS
        ? name
        : name.substring(0, name.offsetByCodePoints(0, MAX_CODE_POINTS)) + "...";
  }
}
