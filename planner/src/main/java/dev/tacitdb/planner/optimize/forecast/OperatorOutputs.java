package dev.tacitdb.planner.optimize.forecast;

import dev.tacitdb.planner.optimize.approve.Widths;
import dev.tacitdb.planner.optimize.cost.Costs;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.search.JoinPrice;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an operator makes of its first input.
 *
 * @param rows the live ones that it is expected to give
 */
record OperatorOutputs(Mode mode, boolean plain, Output input, double rows) {
  Output filter(Step.Filter filter) {
    int work = input.work(Conjuncts.split(filter.condition()));
    return plain
        ? input.with(kept(), Costs.plainFilter(input.slots(), kept(), work, input.planes()))
        : input.with(input.slots(), Costs.rowwise(input.slots(), work));
  }

  Output project(Step.Project project) {
    List<Expr> row = project.expressions();
    List<Integer> passed =
        row.stream().map(expr -> expr instanceof Expr.Column c ? c.index() : -1).toList();
    int work = input.work(row.stream().filter(Expr.Call.class::isInstance).toList());
    return new Output(
        input.slots(),
        row.stream()
            .map(
                expr ->
                    expr instanceof Expr.Column c
                        ? input.widths().get(c.index())
                        : Widths.of(expr.type()))
            .toList(),
        Output.orderAmong(input.order(), passed),
        Costs.rowwise(input.slots(), work));
  }

  Output compact(Step.Compact compact) {
    double slots = input.slots();
    double kept =
        mode.padded()
            ? mode.resultSlots(slots)
            : Math.min(slots, Math.max(Problem.FEW_SLOTS, rows));
    List<Step.Select> shedding =
        compact.methods().stream().filter(method -> method != Step.Select.LARGE).toList();
    boolean keeps =
        shedding.isEmpty()
            || (shedding.size() < compact.methods().size()
                && kept > Costs.MAX_COMPACTED_SHARE * slots);
    if (plain || keeps) {
      return input.with(plain ? kept() : slots, Costs.largeSelect(slots));
    }
    return input.with(
        kept,
        Costs.largeSelect(slots)
            + shedding.stream().mapToDouble(method -> select(method, kept)).min().orElseThrow());
  }

  private double select(Step.Select method, double kept) {
    return switch (method) {
      case LARGE -> 0;
      case SMALL -> Costs.smallSelect(input.slots(), kept, input.planes());
      case ROUTING -> Costs.routingSelect(input.slots(), kept, input.planes());
      case HASH -> Costs.hashSelect(input.slots(), kept, input.planes());
      case NAIVE -> Costs.naiveSelect(input.slots(), kept, input.planes());
    };
  }

  Output sort(Step.Sort sort) {
    List<Integer> keys = sort.keys().stream().map(Step.SortKey::column).toList();
    boolean ascending = sort.keys().stream().noneMatch(Step.SortKey::descending);
    if (ascending && Collections.indexOfSubList(input.order(), keys) == 0) {
      return input.with(input.slots(), 0);
    }
    return new Output(input.slots(), input.widths(), ascending ? keys : List.of(), sorting(keys));
  }

  private double sorting(List<Integer> keys) {
    int keyPlanes = input.planes(keys);
    int payload = Math.max(0, input.planes() - keyPlanes);
    return plain
        ? Costs.plainSort(input.slots(), keyPlanes, payload)
        : Costs.sort(input.slots(), keyPlanes, payload);
  }

  Output sortedFor(Sweep sweep) {
    List<Step.SortKey> keys = new ArrayList<>();
    sweep.partition().forEach(column -> keys.add(new Step.SortKey(column, false, false)));
    keys.addAll(sweep.order());
    return new OperatorOutputs(mode, false, input, rows).sort(new Step.Sort(sweep.input(), keys));
  }

  Output sweep(Sweep sweep) {
    Output sorted = sortedFor(sweep);
    List<Integer> values = sweep.added().stream().map(added -> Widths.of(added.type())).toList();
    double scans =
        Costs.sweep(
            input.slots(),
            input.planes(sweep.keys()),
            input.planes(),
            values.stream().mapToInt(Integer::intValue).sum());
    return new Output(
        input.slots(),
        Stream.concat(input.widths().stream(), values.stream()).toList(),
        sorted.order(),
        sorted.nanos() + scans);
  }

  Output limit(double offset, double count) {
    double kept = Math.min(count, Math.max(0, input.slots() - offset));
    return input.with(
        kept,
        plain
            ? Costs.copy(kept, input.planes())
            : Costs.compact(input.slots(), kept, input.planes()));
  }

  Output aggregate(Step.Aggregate aggregate) {
    List<Integer> keys = aggregate.keys();
    List<Integer> values = aggregate.calls().stream().map(call -> Widths.of(call.type())).toList();
    var groups =
        new Output(
            1,
            Stream.concat(keys.stream().map(input.widths()::get), values.stream()).toList(),
            IntStream.range(0, keys.size()).boxed().toList(),
            0);
    double slots = input.slots();
    int keyPlanes = input.planes(keys);
    int valuePlanes = groups.planes() - keyPlanes;
    double distinct =
        aggregate.calls().stream()
            .filter(Step.AggregateCall::distinct)
            .mapToDouble(
                call -> sorting(Stream.concat(keys.stream(), Stream.of(call.column())).toList()))
            .sum();
    if (keys.isEmpty()) {
      boolean fused = aggregate.grouping() == Step.Grouping.FUSED;
      return groups.with(
          1,
          distinct
              + (fused ? Costs.fusedFold(slots, 0, valuePlanes) : Costs.fold(slots, valuePlanes)));
    } else if (plain) {
      return groups.with(
          kept(), distinct + Costs.hashGroups(slots, kept(), keyPlanes, valuePlanes));
    } else if (aggregate.grouping() == Step.Grouping.FEW && rows <= Problem.FEW_SLOTS) {
      return groups.with(
          Math.min(slots, Problem.FEW_SLOTS), Costs.fewGroups(slots, keyPlanes, valuePlanes));
    }
    double sorts = distinct > 0 || input.side(keys).inKeyOrder() ? distinct : sorting(keys);
    return groups.with(slots, sorts + Costs.scanGroups(slots, groups.planes()));
  }

  Output join(Step.Join join, Output right) {
    List<Integer> leftKeys = join.keys().stream().map(Step.JoinKey::left).toList();
    List<Integer> rightKeys = join.keys().stream().map(Step.JoinKey::right).toList();
    var pair =
        new Output(
            0,
            Stream.concat(input.widths().stream(), join.carry().stream().map(right.widths()::get))
                .toList(),
            List.of(),
            0);
    var planes =
        new JoinPrice.Planes(
            right.planes(rightKeys),
            input.planes(),
            right.planes(join.carry()),
            pair.work(List.of(join.residual())));
    boolean lookup = join.keepsLeftSlots();
    var price = new JoinPrice(mode, plain, lookup, join.rightUnique(), join.lookup(), planes, rows);
    double slots =
        join.kind().onlyTests() ? input.slots() : price.slots(input.slots(), right.slots());
    List<Integer> widths =
        switch (join.kind()) {
          case INNER, LEFT, FULL -> pair.widths();
          case SEMI, ANTI -> input.widths();
          case MARK -> Stream.concat(input.widths().stream(), Stream.of(1)).toList();
        };
    return new Output(
        plain ? Math.min(slots, rows) : slots,
        widths,
        lookup || join.kind() == JoinKind.INNER ? input.order() : List.of(),
        price.nanos(input.side(leftKeys), right.side(rightKeys)));
  }

  private double kept() {
    return Math.min(input.slots(), rows);
  }
}
