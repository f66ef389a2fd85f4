package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.protocol.SqlState;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds the places in an outline that a hint's names mean. A name may mean several scans. */
final class Places {
  /** Members of one part's joins. */
  record Joined(int part, long members) {}

  private final Outline outline;

  Places(Outline outline) {
    this.outline = outline;
  }

  /** The scans that have the alias, or else those of the table that has the name. */
  List<Integer> scans(Hint hint, String name) {
    List<Integer> found = scansWhere(scan -> scan.alias().equals(name));
    found = found.isEmpty() ? scansWhere(scan -> scan.table().name().equals(name)) : found;
    if (found.isEmpty()) {
      throw hint.refusal(
          SqlState.UNDEFINED_TABLE,
          "names \"" + name + "\", which is no table that the statement reads");
    }
    return found;
  }

  private List<Integer> scansWhere(Predicate<Node.Scan> test) {
    return outline
        .positions()
        .filter(part -> outline.node(part) instanceof Node.Scan scan && test.test(scan))
        .toList();
  }

  /** Wherever the hint's tables are in two or more inputs of one block of joins. */
  List<Joined> joins(Hint hint) {
    List<Joined> found =
        lowest(hint).stream()
            .filter(part -> outline.part(part).block() != null)
            .map(part -> new Joined(part, members(hint, part, hint.tables())))
            .toList();
    if (found.isEmpty()) {
      throw hint.cannotBeObeyed("the statement does not join those tables");
    }
    return found;
  }

  /** A subquery goes by any table in it, unless that table is also joined by itself. */
  long members(Hint hint, int part, List<String> names) {
    List<Integer> inputs = outline.part(part).inputs();
    long members = 0;
    for (String name : names) {
      List<Integer> scans = scans(hint, name);
      List<Integer> holders = inputs.stream().filter(input -> holdsAny(input, scans)).toList();
      if (holders.size() > 1) {
        holders = holders.stream().filter(input -> outline.scanOf(input).isPresent()).toList();
      }
      if (holders.size() != 1) {
        throw hint.refusal(
            SqlState.DUPLICATE_ALIAS,
            "names \"" + name + "\", which is in several inputs of a join. Give each an alias");
      }
      members |= 1L << inputs.indexOf(holders.get(0));
    }
    return members;
  }

  /** The first operators of each kind in turn, going up from where the hint's tables have met. */
  List<Integer> after(Hint hint, List<Hint.Stage> stages) {
    List<Integer> parts = lowest(hint);
    for (Hint.Stage stage : stages) {
      parts =
          parts.stream()
              .flatMap(part -> outline.above(part).filter(higher -> isA(stage, higher)).limit(1))
              .distinct()
              .toList();
      if (parts.isEmpty()) {
        throw hint.cannotBeObeyed("the statement has no such " + stage + " above those tables");
      }
    }
    return parts;
  }

  private boolean isA(Hint.Stage stage, int part) {
    return switch (stage) {
      case GROUP -> outline.node(part) instanceof Node.Aggregate;
      case LIMIT -> outline.node(part) instanceof Node.Limit;
      case UNION -> outline.node(part) instanceof Node.Union;
    };
  }

  /** The parts that have all of the hint's tables below them, where no input does. */
  private List<Integer> lowest(Hint hint) {
    Set<Integer> holders = new TreeSet<>(outline.positions().toList());
    for (String name : hint.tables()) {
      holders.retainAll(withAllAbove(scans(hint, name)));
    }
    return holders.stream()
        .filter(part -> Collections.disjoint(outline.part(part).inputs(), holders))
        .toList();
  }

  private Set<Integer> withAllAbove(List<Integer> parts) {
    Set<Integer> all = new HashSet<>(parts);
    parts.forEach(
        part ->
            outline
                .above(part)
                .takeWhile(higher -> !all.contains(higher))
                .toList()
                .forEach(all::add));
    return all;
  }

  private boolean holdsAny(int part, List<Integer> scans) {
    return withAllAbove(scans).contains(part);
  }
}
