package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Query;
import dev.tacitdb.planner.optimize.logical.SharedColumns;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem.Reveal;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement as numbered parts, with all that the server has no say in settled: the columns that
 * each part yields, and the points at which a size may be revealed.
 */
final class Outline {
  /**
   * One operator, or one block of joins.
   *
   * @param node without the results that nothing reads
   * @param inputs the parts for the node's inputs, or for the block's members
   */
  record Part(
      Node node,
      @Nullable Block block,
      List<Integer> inputs,
      List<Column> outputs,
      Reveal reveal) {}

  /** What a part's rows go to, not counting operators that keep every row. */
  private enum Consumer {
    /** Its size is about that of the answer only after a Compact. */
    SINK,
    /** A size shown here would count some predicates without the others. */
    FILTER,
    OTHER
  }

  private final List<Part> parts = new ArrayList<>();
  private final List<Expr> result;
  private final Mode mode;

  /** For each part but the last, the one that reads it. */
  private final Map<Integer, Integer> readers = new HashMap<>();

  private final Set<Integer> sensitive = new HashSet<>();
  private final VeiledColumns veiled = new VeiledColumns();
  private final boolean allowsPlain;

  private final SharedColumns shared;

  private Outline(Query query, Mode mode, boolean allowsPlain, SharedColumns shared) {
    this.mode = mode;
    this.allowsPlain = allowsPlain;
    this.shared = shared;
    result = query.outputs();
    add(query.root(), Expressions.columns(result), Consumer.SINK);
  }

  static Outline of(Query query, Mode mode, boolean allowsPlain) {
    var shared = new SharedColumns();
    Outline outline;
    do {
      outline = new Outline(query, mode, allowsPlain, shared);
    } while (shared.haveGrown());
    return outline;
  }

  Mode mode() {
    return mode;
  }

  Part part(int position) {
    return parts.get(position);
  }

  Node node(int position) {
    return part(position).node();
  }

  Stream<Integer> positions() {
    return IntStream.range(0, parts.size()).boxed();
  }

  /** From a part's reader to the last part. */
  Stream<Integer> above(int position) {
    return Stream.iterate(
        readers.getOrDefault(position, -1),
        part -> part >= 0,
        part -> readers.getOrDefault(part, -1));
  }

  /** A part, and those directly above it that only filter, extend or sort its rows. */
  Stream<Integer> rowwiseFrom(int position) {
    return Stream.concat(Stream.of(position), above(position).takeWhile(this::isRowwise));
  }

  /** The scan whose rows a part only filters, extends or sorts. */
  Optional<Integer> scanOf(int position) {
    if (node(position) instanceof Node.Scan) {
      return Optional.of(position);
    }
    return isRowwise(position) ? scanOf(part(position).inputs().get(0)) : Optional.empty();
  }

  private boolean isRowwise(int position) {
    return keepsEveryRow(node(position))
        || (node(position) instanceof Node.Filter && part(position).block() == null);
  }

  /** Where two or more members of a part have been joined. */
  Point point(int position, long members) {
    return new Point(
        position, Long.bitCount(members) == part(position).inputs().size() ? 0 : members);
  }

  /** What the mode says of a point. */
  Reveal reveal(Point point) {
    return point.members() == 0 ? part(point.part()).reveal() : optionalReveal();
  }

  /** Whether a point has as many rows as the one below it. */
  boolean repeatsSize(Point point) {
    return point.members() == 0 && keepsEveryRow(node(point.part()));
  }

  boolean mayBePlain(int position) {
    return allowsPlain && !sensitive.contains(position);
  }

  /** Each after its inputs. */
  List<Part> parts() {
    return parts;
  }

  /** Over the columns of the last part. */
  List<Expr> result() {
    return result;
  }

  private int add(Node whole, Set<Column> needed, Consumer consumer) {
    Node node = whole.pruned(needed);
    if ((node instanceof Node.Extend extend && extend.computed().isEmpty())
        || (node instanceof Node.Swept swept
            && swept.sweep().keepsRows()
            && swept.added().isEmpty())) {
      return add(node.inputs().get(0), needed, consumer);
    }
    Block block = Block.beginsAt(node) ? Block.gather(node) : null;
    List<Node> inputs =
        block == null ? node.inputs() : block.members().stream().map(Block.Member::input).toList();
    Set<Column> read = new HashSet<>(node instanceof Node.Aggregate ? Set.of() : needed);
    read.addAll(block == null ? node.reads() : block.read());
    if (node instanceof Node.Shared rows) {
      read.addAll(shared.need(rows.id(), rows.outputs(), needed));
    }
    Consumer next = block == null ? consumerBelow(node, consumer) : Consumer.OTHER;
    List<Integer> positions = new ArrayList<>();
    for (Node input : inputs) {
      Set<Column> columns = input.columns();
      columns.retainAll(read);
      positions.add(add(input, columns, next));
    }
    List<Column> outputs = needed.stream().sorted(Comparator.comparing(Column::index)).toList();
    parts.add(new Part(node, block, positions, outputs, reveal(node, consumer)));
    int position = parts.size() - 1;
    positions.forEach(input -> readers.put(input, position));
    boolean unveils = veiled.add(node, block);
    if (node instanceof Node.Scan scan
        ? !scan.table().options().encrypted()
        : unveils || !Collections.disjoint(positions, sensitive)) {
      sensitive.add(position);
    }
    return position;
  }

  private static Consumer consumerBelow(Node node, Consumer consumer) {
    // Any reader of shared rows may filter them, so each has a point of its own above them.
    if (node instanceof Node.Filter
        || node instanceof Node.Shared
        || (node instanceof Node.Union && consumer == Consumer.FILTER)) {
      return Consumer.FILTER;
    }
    return keepsEveryRow(node) ? consumer : Consumer.OTHER;
  }

  private Reveal reveal(Node node, Consumer consumer) {
    if (consumer == Consumer.FILTER || isAllLive(node)) {
      return Reveal.FORBIDDEN;
    } else if (consumer == Consumer.SINK) {
      return keepsEveryRow(node) ? Reveal.FORBIDDEN : Reveal.REQUIRED;
    }
    return optionalReveal();
  }

  private Reveal optionalReveal() {
    return mode.padded() ? Reveal.FORBIDDEN : Reveal.PERMITTED;
  }

  private static boolean keepsEveryRow(Node node) {
    return node instanceof Node.Extend || node instanceof Node.Sort;
  }

  private static boolean isAllLive(Node node) {
    if (keepsEveryRow(node)
        || node instanceof Node.Union
        || (node instanceof Node.Swept swept && swept.sweep().keepsRows())
        || node instanceof Node.Shared) {
      return node.inputs().stream().allMatch(Outline::isAllLive);
    }
    return node instanceof Node.Source
        || (node instanceof Node.Aggregate aggregate && aggregate.keys().isEmpty());
  }
}
