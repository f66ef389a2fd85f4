package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Conflict;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.SqlWrite;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/**
 * Binds ON CONFLICT.
 *
 * @param alias of the table
 * @param subqueries each one's column in the new row
 */
record Conflicts(
    Typing typing,
    Expressions expressions,
    Catalog.Table table,
    String alias,
    Map<SqlNode, Expr> subqueries) {
  Plan.Conflict bind(Conflict conflict, boolean inTurn) {
    List<Integer> columns = new ArrayList<>(StoredValues.assigned(table, conflict.columns()));
    var row = new SinkRow(expressions, this::leaf);
    var stored = new StoredValues(typing, table);
    List<Expr> values = new ArrayList<>();
    for (int column : columns) {
      values.add(stored.updated(column, row.bind(conflict.values().get(values.size()))));
    }
    for (int column : StoredValues.implied(table, columns)) {
      columns.add(column);
      values.add(stored.updated(column, new Operand.Default()));
    }
    SqlNode where = conflict.condition();
    Expr condition = where == null ? Expr.TRUE : typing.condition(row.bind(where));
    if (Expr.sequences(condition).findAny().isPresent()) {
      throw Refusal.unsupported("A sequence in the WHERE of DO UPDATE");
    }
    return new Plan.Conflict(key(conflict.arbiter()), columns, values, condition, inTurn);
  }

  private Operand leaf(SqlNode node) {
    if (!(node instanceof SqlIdentifier name)) {
      var value = (Expr.Column) Objects.requireNonNull(subqueries.get(node));
      return new Operand.Typed(
          new Expr.Column(table.columns().size() + value.index(), value.type()));
    }
    String qualifier = SinkRow.qualifier(name);
    if (!List.of("", alias, Conflict.PROPOSED).contains(qualifier)) {
      throw SinkRow.unknownTable(name);
    }
    int ordinal = SinkRow.column(table, alias, name);
    if (qualifier.isEmpty() || alias.equals(Conflict.PROPOSED)) {
      throw new Refusal(
          SqlState.AMBIGUOUS_COLUMN,
          "Column \"%s\" could be that of %s or of excluded. Say which".formatted(name, alias));
    }
    int first = qualifier.equals(Conflict.PROPOSED) ? table.columns().size() : 0;
    return new Operand.Typed(new Expr.Column(first + ordinal, table.columns().get(ordinal).type()));
  }

  private List<Integer> key(SqlWrite.Arbiter arbiter) {
    if (arbiter.constraint() != null) {
      return keyNamed(arbiter.constraint());
    }
    if (arbiter.columns().isEmpty()) {
      return List.of();
    }
    Set<Integer> columns =
        arbiter.columns().stream().map(n -> Names.column(table, n)).collect(Collectors.toSet());
    return keys()
        .map(Catalog.Index::columns)
        .filter(key -> Set.copyOf(key).equals(columns))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "Table \"%s\" has no unique key on the columns %s of ON CONFLICT"
                        .formatted(table.name(), arbiter.columns())));
  }

  private List<Integer> keyNamed(String name) {
    if (Stream.concat(
            table.rules().checks().stream().map(Rules.Check::name),
            table.rules().foreignKeys().stream().map(Rules.ForeignKey::name))
        .anyMatch(name::equals)) {
      throw new Refusal(SqlState.WRONG_OBJECT_TYPE, "Constraint \"" + name + "\" is no unique key");
    }
    return keys()
        .filter(key -> key.constraint() && key.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    SqlState.UNDEFINED_OBJECT,
                    "Table \"%s\" has no constraint \"%s\"".formatted(table.name(), name)))
        .columns();
  }

  private Stream<Catalog.Index> keys() {
    var primary = new Catalog.Index(table.rules().keyName(), table.primaryKey(), true, true);
    return Stream.concat(Stream.of(primary), table.indexes().stream())
        .filter(key -> key.unique() && !key.columns().isEmpty());
  }
}
