package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.Part;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Requests for a search that are within the limit on size, and ask for far more work. */
final class HostileRequests {
  private static final int TABLES = 9;
  private static final Problem.Condition ALWAYS = new Problem.Condition(0, List.of(), 1);
  private static final List<Integer> LONG_LIST = Collections.nCopies(200_000, 0);

  private final List<Part> parts = new ArrayList<>();

  /** Every operator above the ladder has a plan for each of its rungs. */
  static Problem longChainOfManyPlans() {
    var request = new HostileRequests();
    int top = request.addLadder();
    for (int i = 0; i < 3800; i++) {
      top = request.add(new Problem.Rowwise(top, 0, 1), List.of(), Reveal.FORBIDDEN);
    }
    return request.problem();
  }

  /** The keys would be read once for each of the ladder's plans. */
  static Problem sortsOnManyKeys() {
    var request = new HostileRequests();
    int top = request.addLadder();
    for (int i = 0; i < 7; i++) {
      top = request.add(new Problem.Sort(top, LONG_LIST, true), List.of(0), Reveal.FORBIDDEN);
    }
    return request.problem();
  }

  /** The tables' columns would be read once for each pair of sets of them. */
  static Problem joinOfTablesWithManyOutputs() {
    return new HostileRequests().clique(List.of(), LONG_LIST);
  }

  /** Likewise their orders, for each probe. */
  static Problem joinOfTablesWithLongOrders() {
    return new HostileRequests().clique(LONG_LIST, List.of());
  }

  /** Their hashes collide in a table of twice their number. */
  static Problem outputsThatCollide() {
    var request = new HostileRequests();
    var outputs = IntStream.range(0, 400_000).map(i -> i / 2 + i % 2 * 800_000).boxed().toList();
    request.addTable(List.of(), outputs);
    return request.problem();
  }

  /** A later compaction leaves fewer slots and costs more, so no plan beats another. */
  private int addLadder() {
    int top = addTable(List.of(0), List.of(0));
    for (int rung = 1; rung <= 100; rung++) {
      List<Integer> outputs = Collections.nCopies(rung * rung, 0);
      top = add(new Problem.Rowwise(top, 0, 0.7), outputs, Reveal.PERMITTED);
    }
    return top;
  }

  private Problem clique(List<Integer> order, List<Integer> outputs) {
    List<Problem.Member> members = new ArrayList<>();
    for (int table = 0; table < TABLES; table++) {
      List<List<Integer>> key = List.of(List.of(table));
      members.add(
          new Problem.Member(
              addTable(order, outputs),
              Step.JoinKind.INNER,
              List.of(table),
              key,
              List.of(),
              ALWAYS,
              new Problem.Probes(key, false),
              false));
    }
    var usual = new Problem.Rule(false, 0, Reveal.PERMITTED, Step.Lookup.CHEAPEST);
    var equal = new Problem.Equality(IntStream.range(0, TABLES).boxed().toList(), false);
    add(
        new Problem.Joins(members, List.of(equal), List.of(), usual, Map.of()),
        List.of(),
        Reveal.PERMITTED);
    return problem();
  }

  private int addTable(List<Integer> order, List<Integer> outputs) {
    return add(
        new Problem.Table(Long.MAX_VALUE, order, 1, List.of(), true), outputs, Reveal.PERMITTED);
  }

  private int add(Problem.Shape shape, List<Integer> outputs, Reveal reveal) {
    parts.add(new Part(shape, outputs, reveal, false));
    return parts.size() - 1;
  }

  private Problem problem() {
    Map<Integer, Problem.Column> columns = new HashMap<>();
    for (int number = 0; number < TABLES; number++) {
      columns.put(number, new Problem.Column(1, 1000, Problem.KeyRole.WHOLE));
    }
    return new Problem(columns, parts, List.of(), List.of(), Mode.OBLIVIOUS, true);
  }
}
