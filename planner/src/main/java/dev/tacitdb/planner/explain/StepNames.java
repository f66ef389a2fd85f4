package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.shape.ValuesList;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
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
    if (step instanceof Step.TableRead read) {
      String prefix = qualified ? table(read.table()) + "." : "";
      return read.columns().stream().map(ordinal -> prefix + column(read.table(), ordinal));
    } else if (step instanceof Step.Values values) {
      return numbered(values.types().size());
    } else if (step instanceof Step.WorkingTable table) {
      return numbered(table.types().size());
    } else if (step instanceof Step.OneRow) {
      return Stream.empty();
    }
    List<String> input = of(StepInputs.of(step).get(0));
    if (step instanceof Step.Project project) {
      return project.expressions().stream().map(new ExprText(input)::operand);
    } else if (step instanceof Step.Aggregate aggregate) {
      return Stream.concat(
          aggregate.keys().stream().map(input::get),
          aggregate.calls().stream().map(new CallText(input)::of));
    } else if (step instanceof Step.Window window) {
      return Stream.concat(input.stream(), window.calls().stream().map(new CallText(input)::of));
    } else if (step instanceof Step.Series series) {
      return Stream.concat(input.stream(), Stream.of(new CallText(input).of(series)));
    } else if (step instanceof Step.Join join) {
      return switch (join.kind()) {
        case INNER, LEFT, FULL -> ofPair(join).stream();
        case SEMI, ANTI -> input.stream();
        case MARK -> Stream.concat(input.stream(), Stream.of("<has a partner>"));
      };
    }
    return input.stream();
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
