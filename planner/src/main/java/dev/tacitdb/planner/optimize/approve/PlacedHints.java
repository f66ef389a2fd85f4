package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.hint.Hint.Kind;
import dev.tacitdb.planner.hint.Hint.Topic;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A statement's hints, each at the points that it names. */
final class PlacedHints {
  private record Place(Topic topic, Point point) {}

  /** Where a hint without names is kept. */
  private static final Point EVERYWHERE = Point.after(-1);

  private final Outline outline;
  private final Places places;
  private final Map<Place, Hint> placed = new LinkedHashMap<>();

  /** For each block of joins, the sets of members that must meet, each with its left side or 0. */
  private final Map<Integer, Map<Long, Long>> meetings = new HashMap<>();

  private final Map<Integer, Set<Hint>> joinHints = new HashMap<>();

  PlacedHints(Outline outline, List<Hint> hints) {
    this.outline = outline;
    this.places = new Places(outline);
    hints.forEach(this::place);
  }

  /** The hint that names the point. */
  Optional<Hint> named(Topic topic, Point point) {
    return Optional.ofNullable(placed.get(new Place(topic, point)));
  }

  /** That, or else the one that names nothing. */
  Optional<Hint> find(Topic topic, Point point) {
    return named(topic, point).or(() -> named(topic, EVERYWHERE));
  }

  boolean says(Kind kind, Point point) {
    return find(kind.topic(), point).filter(hint -> hint.kind() == kind).isPresent();
  }

  boolean says(Kind kind) {
    return says(kind, EVERYWHERE);
  }

  /** The points of a topic's hints that have names. */
  Map<Point, Hint> allNamed(Topic topic) {
    Map<Point, Hint> found = new LinkedHashMap<>();
    placed.forEach(
        (place, hint) -> {
          if (place.topic() == topic && hint.isNamed()) {
            found.put(place.point(), hint);
          }
        });
    return found;
  }

  Map<Long, Long> meetings(int part) {
    return meetings.getOrDefault(part, Map.of());
  }

  /** Those that bear on the order of a part's joins. */
  List<Hint> joinHints(int part) {
    return Stream.concat(
            joinHints.getOrDefault(part, Set.of()).stream(),
            outline.part(part).inputs().stream()
                .flatMap(input -> outline.scanOf(input).stream())
                .flatMap(scan -> named(Topic.PATH, Point.after(scan)).stream())
                .filter(hint -> hint.kind() == Kind.INDEX_SCAN))
        .toList();
  }

  private void place(Hint hint) {
    if (!hint.isNamed()) {
      placeEverywhere(hint);
      return;
    }
    switch (hint.kind().topic()) {
      case PATH ->
          places.scans(hint, hint.tables().get(0)).forEach(scan -> put(hint, Point.after(scan)));
      case SELECT, REVEAL -> placeReveal(hint);
      case JOIN_ORDER -> places.joins(hint).forEach(joined -> placeOrder(hint, joined.part()));
      case JOIN_METHOD -> places.joins(hint).forEach(joined -> put(hint, meet(hint, joined, 0)));
      default -> placeGrouping(hint);
    }
  }

  private void placeEverywhere(Hint hint) {
    if (hint.kind() == Kind.REVEAL || hint.kind() == Kind.FEW_GROUPS) {
      requireRevealing(hint);
    }
    put(hint, EVERYWHERE);
  }

  private void requireRevealing(Hint hint) {
    if (outline.mode().padded()) {
      throw hint.cannotBeObeyed("padded mode reveals no size");
    }
  }

  private void placeReveal(Hint hint) {
    if (!hint.after().isEmpty() || hint.tables().size() == 1) {
      places.after(hint, hint.after()).forEach(part -> placeReveal(hint, Point.after(part)));
      return;
    }
    for (Places.Joined joined : places.joins(hint)) {
      boolean absent = hint.kind() == Kind.NO_REVEAL;
      placeReveal(
          hint, absent ? outline.point(joined.part(), joined.members()) : meet(hint, joined, 0));
    }
  }

  /** The rows are counted after any filters above the point, and before anything is computed. */
  private void placeReveal(Hint hint, Point point) {
    List<Point> run =
        point.members() == 0
            ? outline.rowwiseFrom(point.part()).map(Point::after).toList()
            : List.of(point);
    if (hint.kind() == Kind.NO_REVEAL) {
      run.forEach(each -> put(hint, each));
      return;
    }
    Optional<Point> first =
        run.stream().filter(each -> outline.reveal(each) != Reveal.FORBIDDEN).findFirst();
    if (first.isEmpty() || hint.kind() == Kind.REVEAL) {
      requireRevealing(hint);
    }
    Point counted =
        first.orElseThrow(
            () -> hint.cannotBeObeyed("those rows are all live, or have yet to pass a filter"));
    put(hint.as(Kind.REVEAL), counted);
    put(hint, counted);
  }

  private void placeGrouping(Hint hint) {
    List<Hint.Stage> stages = new ArrayList<>(hint.after());
    stages.add(Hint.Stage.GROUP);
    places.after(hint, stages).forEach(part -> put(hint, Point.after(part)));
  }

  private void placeOrder(Hint hint, int part) {
    for (Hint.Join join : hint.joins()) {
      long left = places.members(hint, part, join.left());
      long right = places.members(hint, part, join.right());
      if (left == right) {
        continue;
      } else if ((left & right) != 0) {
        throw hint.cannotBeObeyed(
            "it splits a subquery or an outer join, which is joined as a whole");
      }
      meet(hint, new Places.Joined(part, left | right), join.sided() ? left : 0);
    }
  }

  /** Requires a join that has just these members below it, and returns its point. */
  private Point meet(Hint hint, Places.Joined joined, long left) {
    if (Long.bitCount(joined.members()) > 1) {
      Map<Long, Long> lefts = meetings.computeIfAbsent(joined.part(), part -> new HashMap<>());
      long known = lefts.getOrDefault(joined.members(), 0L);
      if (known != 0 && left != 0 && known != left) {
        throw hint.refusal(SqlState.SYNTAX_ERROR, "contradicts another Leading");
      }
      lefts.put(joined.members(), known | left);
      joinHints.computeIfAbsent(joined.part(), part -> new LinkedHashSet<>()).add(hint);
    }
    return outline.point(joined.part(), joined.members());
  }

  private void put(Hint hint, Point point) {
    Hint other = placed.putIfAbsent(new Place(hint.kind().topic(), point), hint);
    if (other != null && (other.kind() != hint.kind() || !other.index().equals(hint.index()))) {
      throw hint.contradicts(other);
    }
  }
}
