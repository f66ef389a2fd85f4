package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.optimize.logical.ConstantTest;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepKind;
import dev.tacitdb.protocol.plan.Sweep;
import java.util.ArrayList;
import java.util.List;

/**
 * What the host may learn at a step, beyond the plan itself. The names in parentheses are the
 * engine's reasons to reveal, which docs/security.md lists.
 */
record Leakage(Catalog catalog, Mode mode, Bounds bounds) {
  static final String ALWAYS =
      "this plan without its names and constants, each constant's type and length class"
          + " (the room that lpad, rpad, repeat or replace needs is one more text),"
          + " each table's slots, when the statement runs, and whether a user is still one"
          + " (WRONG_LOGIN) and may run it (DENIED)";

  private static final String ORAM =
      "random ORAM paths, and that no stash has overflowed (STASH_OVERFLOW)";

  private static final String ROWS_THAT_PASS = "which rows pass";
  private static final String SLOTS_IN_USE =
      "which slots hold rows, and where recent writes fall among them";

  List<String> ofOblivious(Step step) {
    List<String> facts = new ArrayList<>();
    if (!mode.padded()) {
      facts.addAll(sizes(step));
    }
    if (paths(step).contains(Step.Path.INDEX)) {
      facts.add("with an index, " + ORAM);
    } else if (step instanceof Step.Compact c && c.methods().contains(Step.Select.NAIVE)) {
      facts.add(ORAM);
    }
    if (step instanceof Step.Limit || (step instanceof Step.Range range && range.count() >= 0)) {
      facts.add("the limit and the offset");
    }
    return facts;
  }

  /** A plain step that does not fit in memory falls back on the oblivious one. */
  List<String> ofPlain(Step step) {
    List<String> facts = new ArrayList<>(patterns(step));
    if (step instanceof Step.TableRead read) {
      facts.addAll(new EncodingLeakage(catalog.table(read.table())).ofPlain(read));
    }
    facts.add("the exact number of rows (ENCRYPTED_ACCESS)");
    boolean staysOblivious =
        step instanceof Step.Limit || (step instanceof Step.Join join && join.keys().isEmpty());
    for (String fact : ofOblivious(step)) {
      facts.add(staysOblivious ? fact : "short of memory, " + fact);
    }
    return facts;
  }

  private static List<String> patterns(Step step) {
    return switch (StepKind.of(step)) {
      case SCAN, SEARCH -> List.of(SLOTS_IN_USE);
      case PROBE, RANGE ->
          List.of(
              "where the values sought fall among the keys, and so which rows are read",
              "the lengths of text keys",
              SLOTS_IN_USE);
      case FILTER -> List.of(ROWS_THAT_PASS);
      case SORT -> List.of("the order of the rows, and how long a prefix their keys share");
      case AGGREGATE -> {
        var aggregate = (Step.Aggregate) step;
        yield aggregate.keys().isEmpty() && aggregate.calls().stream().noneMatch(c -> c.distinct())
            ? List.of()
            : List.of("which rows share a group or a DISTINCT value, and the order of the groups");
      }
      case JOIN -> List.of("which rows have equal keys, and which pairs match");
      case SWEEP -> ((Sweep) step).keepsRows() ? List.of() : List.of(ROWS_THAT_PASS);
      case VALUES, ONE_ROW, PROJECT, COMPACT, LIMIT, UNION -> List.of();
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  /** The plan shows how each test of the table's generated columns came out. */
  List<String> ofTests(Step step, List<ConstantTest> tests) {
    return tests.stream()
        .filter(test -> step instanceof Step.TableRead read && read.table() == test.table())
        .map(
            test ->
                "that the statement's constants %s those of generated column %s"
                    .formatted(
                        test.matched() ? "match" : "do not match",
                        catalog.table(test.table()).columns().get(test.column()).name()))
        .distinct()
        .toList();
  }

  List<String> of(Plan.Sink sink) {
    if (sink instanceof Plan.Insert insert) {
      return ofWrite(
          catalog.table(insert.table()),
          true,
          insert.conflict() != null && !insert.conflict().columns().isEmpty());
    } else if (sink instanceof Plan.Update update) {
      return ofWrite(catalog.table(update.table()), true, true);
    }
    return sink instanceof Plan.Delete delete
        ? ofWrite(catalog.table(delete.table()), false, true)
        : List.of();
  }

  private List<String> sizes(Step step) {
    return switch (StepKind.of(step)) {
      case COMPACT -> size((Step.Compact) step);
      case RANGE -> size((Step.Range) step);
      case AGGREGATE -> size((Step.Aggregate) step);
      case JOIN -> size((Step.Join) step);
      case SCAN, PROBE, SEARCH, VALUES, ONE_ROW, FILTER, PROJECT, SORT, LIMIT, UNION, SWEEP ->
          List.of();
      case RECURSION, WORKING_TABLE -> throw StepKind.misplaced(step);
    };
  }

  private List<String> size(Step.Compact compact) {
    boolean few = bounds.of(compact.input()) <= Problem.FEW_SLOTS;
    return List.of(
        (few ? "only if its input grows past 64 slots, " : "")
            + "the number of rows, rounded up (LIVE_ROWS)");
  }

  private static List<String> size(Step.Range range) {
    if (range.count() != Step.Limit.ABSENT || range.paths().equals(List.of(Step.Path.SCAN))) {
      return List.of();
    }
    return List.of(
        "unless it scans, the %s in the range before any other condition, rounded up (INDEX_RANGE)"
            .formatted(
                range.paths().contains(Step.Path.CONTINUOUS) ? "rows and dead slots" : "rows"));
  }

  private static List<String> size(Step.Aggregate aggregate) {
    return aggregate.grouping() == Step.Grouping.FEW && !aggregate.keys().isEmpty()
        ? List.of("whether there are over 64 groups (MANY_GROUPS)")
        : List.of();
  }

  private static List<String> size(Step.Join join) {
    String pairs = join.keys().isEmpty() ? "that match" : "with equal keys";
    return join.keepsLeftSlots()
        ? List.of()
        : List.of("the number of pairs " + pairs + ", rounded up (JOIN_PAIRS)");
  }

  private List<String> ofWrite(Catalog.Table table, boolean stores, boolean removes) {
    List<String> facts =
        new ArrayList<>(List.of("whether the write failed, but not why (WRITE_FAILED)"));
    List<Rules.Reference> references = removes ? referencesTo(table) : List.of();
    boolean acts = references.stream().anyMatch(Leakage::acts);
    if (!mode.padded() && (acts || (stores && hasText(table)))) {
      facts.add("the length class of a text that is wider than its stored column (TEXT_WIDTH)");
    }
    if (!mode.padded() && acts) {
      facts.add("the rows that each foreign key's action changes, rounded up (CASCADED_ROWS)");
    }
    if (!mode.padded() && !references.isEmpty()) {
      facts.add("with an index, the rows that refer to the old keys, rounded up (INDEX_RANGE)");
    }
    catalog.tables().stream()
        .filter(written -> written.id() == table.id() || (acts && isActedOn(written)))
        .flatMap(written -> new EncodingLeakage(written).ofWrite().stream())
        .findAny()
        .ifPresent(facts::add);
    facts.add("with an index, " + ORAM);
    return facts;
  }

  private List<Rules.Reference> referencesTo(Catalog.Table parent) {
    return catalog.tables().stream()
        .flatMap(table -> table.rules().foreignKeys().stream())
        .map(Rules.ForeignKey::reference)
        .filter(reference -> reference.parent() == parent.id())
        .toList();
  }

  private static boolean isActedOn(Catalog.Table child) {
    return child.rules().foreignKeys().stream()
        .map(Rules.ForeignKey::reference)
        .anyMatch(Leakage::acts);
  }

  private static boolean acts(Rules.Reference reference) {
    return !List.of(Rules.Action.NO_ACTION, Rules.Action.RESTRICT)
        .containsAll(List.of(reference.onDelete(), reference.onUpdate()));
  }

  private static boolean hasText(Catalog.Table table) {
    return table.columns().stream().anyMatch(column -> column.type().words() == 0);
  }

  private static List<Step.Path> paths(Step step) {
    if (step instanceof Step.Probe probe) {
      return probe.paths();
    }
    return step instanceof Step.Range range ? range.paths() : List.of();
  }
}
