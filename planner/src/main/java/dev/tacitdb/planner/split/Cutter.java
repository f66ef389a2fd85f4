package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.planner.optimize.logical.SharedColumns;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepInputs;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Writes the driver's steps, from the top down, and a fetch wherever the engine takes over. */
final class Cutter {
  private final Draft draft;
  private final Trees trees;
  private final TreeWriter writer;
  private final Placement placement;
  private final Subtotals subtotals;
  private final SharedColumns shared = new SharedColumns();

  /** For each mark that the driver runs, the step that has been written for it. */
  private final Map<Integer, Integer> written = new HashMap<>();

  /** The function prices a fetch, by its place in the draft. */
  Cutter(Trees trees, Derivations derivations, IntFunction<Price> prices, long maxClientRows) {
    this.trees = trees;
    this.draft = trees.draft();
    this.writer = new TreeWriter(draft);
    this.subtotals = new Subtotals(trees, writer, maxClientRows);
    this.placement =
        new Placement(
            trees, derivations, (node, needed) -> prices.apply(writer.reply(node, needed).step()));
  }

  /** The driver's step that gives the query's rows. */
  int cut(Query query) throws SQLException {
    Query whole = placed(query);
    int last;
    do {
      written.clear();
      last = write(whole);
    } while (shared.haveGrown());
    return last;
  }

  /** Those that the driver's steps run. */
  Set<Step> marks() {
    return written.keySet().stream().map(draft::get).collect(Collectors.toSet());
  }

  /**
   * Its outputs are columns and constants, and its largest parts that fit the engine are fetches.
   */
  private Query placed(Query query) {
    Map<Column, Expr> computed = new LinkedHashMap<>();
    List<Expr> outputs = new ArrayList<>();
    for (Expr output : query.outputs()) {
      if (output instanceof Column || Derivations.isFixed(output)) {
        outputs.add(output);
      } else {
        Column column = trees.names().fresh(output.type());
        computed.put(column, output);
        outputs.add(column);
      }
    }
    Node root = placement.of(Node.extend(query.root(), computed), Expressions.columns(outputs));
    return new Query(root.rewrite(new Reduction(trees, writer)::apply), outputs);
  }

  private int write(Query placed) throws SQLException {
    Flow rows = write(placed.root(), Expressions.columns(placed.outputs()));
    return draft.project(rows.step(), rows.resolve(placed.outputs()));
  }

  private Flow write(Node node, Set<Column> needed) throws SQLException {
    if (trees.isFetch(node)) {
      return writer.fetch(node, needed);
    } else if (node instanceof Node.Source leaf) {
      return isMark(leaf) ? once(leaf, needed) : open(leaf, List.of(), needed);
    } else if (node instanceof Node.Filter filter
        && filter.input() instanceof Node.Source leaf
        && !trees.isFetch(leaf)
        && !isMark(leaf)) {
      return open(leaf, filter.conjuncts(), needed);
    }
    List<Flow> inputs = new ArrayList<>();
    for (Node input : node.inputs()) {
      inputs.add(write(input, Trees.read(node, needed)));
    }
    return writer.operator(node, inputs, needed);
  }

  private boolean isMark(Node.Source leaf) {
    return Marks.isMark(draft.get(Trees.position(leaf)));
  }

  /** One step for all of a mark's readers. */
  private Flow once(Node.Source mark, Set<Column> needed) throws SQLException {
    int position = Trees.position(mark);
    Set<Column> all = shared.need(position, mark.outputs(), needed);
    Integer step = written.get(position);
    if (step == null) {
      step = open(mark, List.of(), all).step();
      written.put(position, step);
    }
    return new Flow(step, mark.outputs());
  }

  /** A leaf that runs in the driver, under a filter. Each of its inputs is cut in turn. */
  private Flow open(Node.Source leaf, List<Expr> conjuncts, Set<Column> needed)
      throws SQLException {
    var rows = new Flow(Trees.position(leaf), leaf.outputs());
    Step step = draft.get(rows.step());
    List<Integer> inputs = StepInputs.of(step);
    int width = inputs.isEmpty() ? 0 : draft.types(inputs.get(0)).size();
    List<Expr> passed = new ArrayList<>();
    List<Expr> held = new ArrayList<>();
    for (Expr conjunct : conjuncts) {
      boolean canFault = Expressions.canFault(conjunct);
      boolean passes =
          !Expressions.isConstant(conjunct)
              && (held.isEmpty() || !canFault)
              && Expressions.columns(conjunct).stream()
                  .allMatch(
                      c ->
                          StepColumns.filterable(step, rows.position(c), width, canFault)
                              .isPresent());
      (passes ? passed : held).add(conjunct);
    }
    Expr below =
        Expressions.substitute(
            Conjuncts.condition(passed),
            c ->
                new Column(
                    StepColumns.filterable(step, rows.position(c), width, false).orElseThrow(),
                    c.type()));
    Set<Column> read = Trees.read(new Node.Filter(leaf, held), needed);
    Set<Integer> kept = read.stream().map(rows::position).collect(Collectors.toSet());
    List<Query> placed = new ArrayList<>();
    for (int input : inputs) {
      int filtered = passed.isEmpty() ? input : draft.add(new Step.Filter(input, below));
      placed.add(placed(only(trees.read(filtered), StepColumns.read(step, kept, width))));
    }
    return writer.filter(rows.at(over(step, placed)), held);
  }

  private int over(Step step, List<Query> placed) throws SQLException {
    if (step instanceof Step.Aggregate grouping) {
      Optional<Subtotals.Regrouping> regrouping = subtotals.of(grouping, placed.get(0));
      if (regrouping.isPresent()) {
        return subtotals.addUp(grouping, regrouping.get(), write(regrouping.get().rows()));
      }
    }
    List<Integer> inputs = new ArrayList<>();
    for (Query input : placed) {
      inputs.add(write(input));
    }
    Iterator<Integer> next = inputs.iterator();
    return draft.add(StepInputs.map(step, old -> next.next()));
  }

  /** The other columns keep their places, as NULLs that the driver makes. */
  private static Query only(Query query, Set<Integer> columns) {
    List<Expr> outputs = new ArrayList<>();
    for (Expr output : query.outputs()) {
      outputs.add(columns.contains(outputs.size()) ? output : new Expr.Null(output.type()));
    }
    return new Query(query.root(), outputs);
  }
}
