package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.access.KnownColumns;
import dev.tacitdb.planner.optimize.access.TableAccess;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.JoinGraph;
import dev.tacitdb.planner.optimize.problem.JoinGraph.Edge;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.protocol.plan.Step;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Writes the steps by which one plan reads its tables. */
final class Reads {
  private final Outline outline;
  private final Directives directives;
  private final TableAccesses accesses;
  private final Steps steps;
  private final KnownColumns columns;
  private final Predicate<Choice> chosen;

  /** The scans that have become probes or ranges, and those of them that probe a few keys. */
  private final Set<Integer> keyed = new HashSet<>();

  private final Set<Integer> shortLists = new HashSet<>();

  /** The predicate takes a choice, if the server made it. */
  Reads(
      Directives directives,
      TableAccesses accesses,
      Steps steps,
      KnownColumns columns,
      Predicate<Choice> chosen) {
    this.outline = directives.outline();
    this.directives = directives;
    this.accesses = accesses;
    this.steps = steps;
    this.columns = columns;
    this.chosen = chosen;
  }

  int table(int part) {
    TableAccess access = accesses.of(part);
    int offer =
        IntStream.range(0, access.describe().size())
            .filter(each -> chosen.test(new Choice.Read(Point.after(part), each)))
            .findFirst()
            .orElse(access.scans() ? -1 : 0);
    if (offer < 0) {
      return steps.add(access.scan(steps));
    }
    keyed.add(part);
    if (access.isShortList(offer)) {
      shortLists.add(part);
    }
    return steps.add(access.read(offer, steps));
  }

  /** Whether the point has one slot for each of a few keys, and nothing insists on fewer. */
  boolean needsNoCompact(Point point) {
    return point.members() == 0
        && !outline.mode().padded()
        && outline.scanOf(point.part()).filter(shortLists::contains).isPresent()
        && directives.hints().named(Hint.Topic.REVEAL, point).isEmpty();
  }

  int limit(int part, Step.Limit limit) {
    return outline
        .scanOf(outline.part(part).inputs().get(0))
        .filter(scan -> !shortLists.contains(scan))
        .flatMap(scan -> noting(scan, accesses.of(scan).limit(limit, steps)))
        .orElseGet(() -> steps.add(limit));
  }

  /** The join, with one side read only for the rows that may have a partner if there is a way. */
  JoinStep narrowed(JoinStep join, JoinGraph graph, long left, long right) {
    int leftStep = join.left().step();
    int rightStep = join.right().step();
    var mirrored =
        join.keys().stream()
            .map(k -> new Step.JoinKey(k.right(), k.left(), k.nullsEqual()))
            .toList();
    var onLeft =
        new Side(
            graph,
            join.edge(),
            left,
            right,
            new TableAccess.Side(leftStep, rightStep, mirrored, columns));
    var onRight =
        new Side(
            graph,
            join.edge(),
            right,
            left,
            new TableAccess.Side(rightStep, leftStep, join.keys(), columns));
    Optional<Integer> probedLeft = probe(onLeft);
    Optional<Integer> newRight =
        probedLeft.isPresent() ? Optional.empty() : probe(onRight).or(() -> narrow(onRight));
    Optional<Integer> newLeft =
        newRight.isPresent() ? Optional.empty() : probedLeft.or(() -> narrow(onLeft));
    return join.withSides(newLeft.orElse(leftStep), newRight.orElse(rightStep));
  }

  private record Side(
      JoinGraph graph, Edge edge, long members, long other, TableAccess.Side steps) {}

  private Optional<Integer> probe(Side side) {
    JoinGraph graph = side.graph();
    return scan(side)
        .filter(
            scan ->
                graph.mayProbe(side.members(), side.other(), side.edge())
                    && !graph.mustProbe(side.other()))
        .filter(
            scan ->
                chosen.test(new Choice.Probe(graph.point(side.members())))
                    || graph.mustProbe(side.members()))
        .flatMap(scan -> noting(scan, Optional.of(accesses.of(scan).probe(side.steps(), steps))));
  }

  private Optional<Integer> narrow(Side side) {
    return scan(side)
        .filter(
            scan ->
                side.graph().mayNarrow(side.members(), side.other(), side.edge())
                    && !shortLists.contains(scan))
        .flatMap(scan -> noting(scan, accesses.of(scan).narrow(side.steps(), steps)));
  }

  private Optional<Integer> scan(Side side) {
    return Long.bitCount(side.members()) == 1
        ? accesses.joinedScan(side.graph().first(side.members()).input())
        : Optional.empty();
  }

  private Optional<Integer> noting(int scan, Optional<Integer> keyedStep) {
    keyedStep.ifPresent(step -> keyed.add(scan));
    return keyedStep;
  }

  /** A hint for a path must have been obeyed by one of the scans that it names, at least. */
  void checkHints() {
    Map<Point, Hint> paths = directives.hints().allNamed(Hint.Topic.PATH);
    Set<Hint> obeyed = new HashSet<>();
    keyed.stream()
        .map(Point::after)
        .filter(paths::containsKey)
        .map(paths::get)
        .forEach(obeyed::add);
    for (Hint hint : paths.values()) {
      if (hint.kind() == Hint.Kind.INDEX_SCAN && !obeyed.contains(hint)) {
        throw hint.cannotBeObeyed("no filter, join or LIMIT leads to such an index in this mode");
      } else if (hint.kind() == Hint.Kind.CONTINUOUS_SCAN && !obeyed.contains(hint)) {
        throw hint.cannotBeObeyed(
            "it needs an oblivious read of a range of the primary key, which in padded mode is bounded");
      }
    }
  }
}
