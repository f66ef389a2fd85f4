package dev.tacitdb.driver.session;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.StepExpressions;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words for a fault or a refusal, with the names that only the driver can add. */
final class Faults {
  /** A detail is the low bits of a table's id, and then a position in one of its lists. */
  private static final int POSITION_BITS = 12;

  private Faults() {}

  static SQLException explain(Fault fault, int detail, Catalog catalog, Mode mode) {
    if (fault == Fault.INVALID_ARGUMENT) {
      ArgumentFault kind = ArgumentFault.of(detail);
      return kind.state().exception(kind.message());
    }
    int position = detail & ((1 << POSITION_BITS) - 1);
    Optional<Catalog.Table> table =
        catalog.tables().stream()
            .filter(t -> t.id() << POSITION_BITS == detail - position)
            .findAny();
    String where =
        switch (fault) {
          case NULL_VALUE -> inColumn(table.orElseThrow(), position);
          case DUPLICATE_KEY -> inKey(table.orElseThrow(), position);
          case CHECK_FAILED -> inCheck(table.orElseThrow(), position);
          case MISSING_PARENT, STILL_REFERENCED ->
              inForeignKey(table.orElseThrow(), position, catalog);
          case SEQUENCE_EXHAUSTED -> ": \"" + sequenceNames(Set.of(detail), catalog).get(0) + "\"";
          case TEXT_GROWTH -> PaddedFaults.textGrowth(table.orElseThrow(), position);
          default -> PaddedFaults.advice(fault, detail, catalog, mode);
        };
    return fault.state().exception(fault.message() + where);
  }

  static SQLException aboutUser(Fault fault, String user) {
    return fault.state().exception("User \"%s\": %s".formatted(user, fault.message()));
  }

  /** The engine does not say which privilege is missing, since it is secret who has which. */
  static SQLException denied(Plan plan, Catalog catalog) {
    Stream<Integer> read =
        plan.steps().stream()
            .filter(Step.TableRead.class::isInstance)
            .map(step -> ((Step.TableRead) step).table());
    Stream<Integer> written =
        plan.sink() instanceof Plan.Write write ? Stream.of(write.table()) : Stream.of();
    List<String> tables =
        Stream.concat(written, read).distinct().map(id -> catalog.table(id).name()).toList();
    List<String> sequences = sequenceNames(sequencesIn(plan), catalog);
    String objects =
        Stream.of(listed("table", tables), listed("sequence", sequences))
            .filter(text -> !text.isEmpty())
            .collect(joining(", or "));
    return SqlState.INSUFFICIENT_PRIVILEGE.exception(
        "Permission denied for %s. Ask the database's owner for a GRANT".formatted(objects));
  }

  private static String listed(String kind, List<String> names) {
    String joined = String.join(", ", names);
    return switch (names.size()) {
      case 0 -> "";
      case 1 -> kind + " " + joined;
      default -> "one or more of the " + kind + "s " + joined;
    };
  }

  private static Set<Integer> sequencesIn(Plan plan) {
    return plan.steps().stream()
        .flatMap(step -> StepExpressions.of(step).stream())
        .flatMap(Expr::sequences)
        .collect(Collectors.toSet());
  }

  private static List<String> sequenceNames(Set<Integer> ids, Catalog catalog) {
    return catalog.sequences().stream()
        .filter(sequence -> ids.contains(sequence.id()))
        .map(Catalog.Sequence::name)
        .toList();
  }

  private static String inColumn(Catalog.Table table, int column) {
    return " in column \"%s\" of table \"%s\""
        .formatted(table.columns().get(column).name(), table.name());
  }

  /** The primary key comes before the indexes. */
  private static String inKey(Catalog.Table table, int position) {
    Catalog.Index key =
        position == 0
            ? new Catalog.Index(table.rules().keyName(), table.primaryKey(), true)
            : table.indexes().get(position - 1);
    return " %s in table \"%s\", against \"%s\""
        .formatted(columns(table, key.columns()), table.name(), key.name());
  }

  private static String inCheck(Catalog.Table table, int position) {
    return ": \"%s\" of table \"%s\""
        .formatted(table.rules().checks().get(position).name(), table.name());
  }

  private static String inForeignKey(Catalog.Table table, int position, Catalog catalog) {
    Rules.ForeignKey key = table.rules().foreignKeys().get(position);
    Catalog.Table parent = catalog.table(key.reference().parent());
    return ", against foreign key \"%s\" from \"%s\" %s to \"%s\" %s"
        .formatted(
            key.name(),
            table.name(),
            columns(table, key.reference().columns()),
            parent.name(),
            columns(parent, key.reference().parentColumns()));
  }

  private static String columns(Catalog.Table table, List<Integer> ordinals) {
    return "(" + String.join(", ", table.columnNames(ordinals)) + ")";
  }
}
