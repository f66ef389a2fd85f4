package dev.tacitdb.cli.advise;

import dev.tacitdb.planner.WhatIf;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.value.TypeNames;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The expressions of a workload that could be stored generated columns, with or without an index.
 */
final class ExpressionCandidates {
  private final Workload workload;
  private final List<Allowance> allowances;
  private final IndexCandidates indexes;
  private final Set<String> takenNames = new HashSet<>();
  private final Map<List<Object>, String> names = new HashMap<>();
  private final Map<Integer, Boolean> extensible = new HashMap<>();

  ExpressionCandidates(Workload workload, List<Allowance> allowances, IndexCandidates indexes) {
    this.workload = workload;
    this.allowances = allowances;
    this.indexes = indexes;
    workload.present().catalog().relations().forEach(each -> takenNames.addAll(each.columnNames()));
  }

  List<Item> of(Usage usage) {
    List<Item> items = new ArrayList<>();
    usage.expressions().forEach(expr -> collect(usage, expr, true, items));
    for (Expr conjunct : usage.filter()) {
      Usage.compared(conjunct, false)
          .or(() -> Usage.compared(conjunct, true))
          .filter(Expr.Call.class::isInstance)
          .filter(key -> indexes.isNarrow(usage, Expressions.columns(key)::contains))
          .flatMap(key -> indexed(usage, key))
          .ifPresent(items::add);
    }
    return items;
  }

  /** The largest parts that can be stored, and within those the largest without constants. */
  private void collect(Usage usage, Expr expr, boolean withConstants, List<Item> items) {
    if (!(expr instanceof Expr.Call call) || Expressions.isConstant(call)) {
      return;
    }
    Optional<Item> whole =
        withConstants || !hasConstants(call) ? column(usage, call) : Optional.empty();
    whole.ifPresent(items::add);
    if (whole.isEmpty() || hasConstants(call)) {
      call.arguments()
          .forEach(part -> collect(usage, part, withConstants && whole.isEmpty(), items));
    }
  }

  /** A plain index would show the order of the expression, which no allowance of a column does. */
  private Optional<Item> indexed(Usage usage, Expr key) {
    Optional<Item> stored =
        usage.table().options().encrypted() ? Optional.empty() : column(usage, key);
    return stored.flatMap(
        column ->
            indexes
                .index(usage.table(), List.copyOf(column.claims()), inputsOf(key))
                .map(
                    index ->
                        new Item(
                            column.table(),
                            Stream.concat(column.ddl().stream(), index.ddl().stream()).toList(),
                            hasConstants(key)
                                ? column.leakage() + ". By the index: " + index.leakage()
                                : index.leakage(),
                            column.leakRank() + index.leakRank(),
                            column.claims(),
                            index.needs())));
  }

  /** It claims its name. */
  private Optional<Item> column(Usage usage, Expr expr) {
    Catalog.Table table = usage.table();
    List<Integer> inputs = inputsOf(expr);
    Optional<String> text = new ExpressionText(table, usage.entry()).of(expr);
    boolean constants = hasConstants(expr);
    if (text.isEmpty()
        || (constants
            && !inputs.stream().allMatch(c -> Allowance.permitsConstants(allowances, table, c)))
        || !extensible.computeIfAbsent(table.id(), id -> takesAnotherColumn(table))) {
      return Optional.empty();
    }
    String name = names.computeIfAbsent(List.of(table.id(), text.get()), key -> newName());
    boolean neverNull = inputs.stream().noneMatch(input -> table.columns().get(input).nullable());
    String ddl =
        "ALTER TABLE %s ADD COLUMN %s %s%s GENERATED ALWAYS AS (%s) STORED"
            .formatted(
                Names.quoted(table.name()),
                name,
                TypeNames.declared(expr.type()),
                neverNull ? " NOT NULL" : "",
                text.get());
    String leakage = constants ? "whether a statement has these constants" : Item.NO_LEAKAGE;
    return Optional.of(
        new Item(table.id(), List.of(ddl), leakage, constants ? 1 : 0, Set.of(name), Set.of()));
  }

  /** A statement with a star would give one more column, or fail. */
  private boolean takesAnotherColumn(Catalog.Table table) {
    try {
      WhatIf wider =
          workload
              .present()
              .after(
                  "ALTER TABLE "
                      + Names.quoted(table.name())
                      + " ADD COLUMN \"another column\" INT");
      for (Workload.Entry entry : workload.entries()) {
        if (entry.touches(table.id())
            && wider.read(entry.sql()).orElseThrow().logical().columns().size()
                != entry.reading().logical().columns().size()) {
          return false;
        }
      }
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  private String newName() {
    return Stream.iterate(1, number -> number + 1)
        .map(number -> "precomputed_" + number)
        .filter(takenNames::add)
        .findFirst()
        .orElseThrow();
  }

  private static List<Integer> inputsOf(Expr expr) {
    return Expressions.columns(expr).stream().map(Expr.Column::index).toList();
  }

  private static boolean hasConstants(Expr expr) {
    return Expr.terms(expr).anyMatch(Expr.Parameter.class::isInstance);
  }
}
