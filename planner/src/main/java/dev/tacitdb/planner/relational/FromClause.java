package dev.tacitdb.planner.relational;

import static dev.tacitdb.planner.relational.Terms.concat;
import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.ColumnAliases;
import dev.tacitdb.planner.shape.Labels;
import dev.tacitdb.planner.shape.Meaning;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * The tables and columns of a FROM. Reading one restates USING and NATURAL as ON, because Calcite
 * resolves the columns that they merge in some clauses only, and for two tables only.
 */
record FromClause(List<Table> tables, List<Column> columns) {
  record Table(String alias, SqlValidatorNamespace namespace) {
    List<Column> columns() {
      List<String> names = namespace.getRowType().getFieldNames();
      Optional<Catalog.Table> stored = stored();
      return IntStream.range(0, names.size())
          .mapToObj(
              i ->
                  new Column(
                      names.get(i),
                      new SqlIdentifier(List.of(alias, names.get(i)), ZERO),
                      false,
                      stored.map(table -> table.typeAt(i)).orElse(null)))
          .toList();
    }

    Optional<Catalog.Table> stored() {
      SqlValidatorTable resolved = namespace.resolve().getTable();
      return resolved != null
              && resolved.unwrapOrThrow(SourceTable.class).origin()
                  instanceof SourceTable.Stored stored
          ? Optional.of(stored.table())
          : Optional.empty();
    }
  }

  /**
   * A column of {@code *}.
   *
   * @param type known only if it comes straight from a table
   */
  record Column(String name, SqlNode value, boolean merged, @Nullable SqlType type) {}

  static FromClause read(@Nullable SqlNode from, SqlValidator validator) {
    if (from == null) {
      return new FromClause(List.of(), List.of());
    }
    if (from instanceof SqlJoin join) {
      return read(join.getLeft(), validator).join(join, read(join.getRight(), validator));
    }
    if (from.getKind() == SqlKind.LATERAL) {
      return read(((SqlCall) from).operand(0), validator);
    }
    if (from instanceof ColumnAliases aliases) {
      complete(
          aliases.columns(),
          Objects.requireNonNull(validator.getNamespace(aliases.operand(0))).getRowType());
    }
    var table =
        new Table(
            Objects.requireNonNull(SqlValidatorUtil.alias(from)),
            Objects.requireNonNull(validator.getNamespace(from)));
    return new FromClause(List.of(table), table.columns());
  }

  /** The columns that a list of aliases leaves out keep their names. */
  static void complete(List<SqlNode> aliases, RelDataType row) {
    Set<String> taken = new HashSet<>(SqlIdentifier.simpleNames(aliases));
    for (int i = aliases.size(); i < row.getFieldCount(); i++) {
      String name = Labels.plain(row.getFieldNames().get(i));
      aliases.add(new SqlIdentifier(taken.add(name) ? name : Labels.distinguished(name, i), ZERO));
    }
  }

  List<Column> named(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).toList();
  }

  /** Puts each merged column's value in place of its bare name, and marks outer columns. */
  SqlNode resolve(SqlNode expression) {
    var shuttle =
        new SqlShuttle() {
          @Override
          public SqlNode visit(SqlIdentifier name) {
            return resolveName(name);
          }

          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            boolean done =
                call.isA(SqlKind.QUERY) || call.getOperator().equals(Opaque.OUTER_COLUMN);
            return done ? call : super.visit(call);
          }
        };
    return Objects.requireNonNull(expression.accept(shuttle));
  }

  private SqlNode resolveName(SqlIdentifier name) {
    checkLabelIsUnique(name);
    if (!name.isSimple()) {
      return table(name).isPresent() ? name : Opaque.OUTER_COLUMN.call(name);
    }
    List<Column> found = named(name.getSimple());
    if (found.isEmpty()) {
      return Opaque.OUTER_COLUMN.call(name);
    }
    return found.size() == 1 && found.get(0).merged() ? found.get(0).value() : name;
  }

  private void checkLabelIsUnique(SqlIdentifier name) {
    String label = Names.last(name);
    List<Column> visible =
        name.isSimple() ? columns : table(name).map(Table::columns).orElse(List.of());
    if (visible.stream()
        .anyMatch(
            column -> !column.name().equals(label) && Labels.plain(column.name()).equals(label))) {
      throw new Refusal(SqlState.AMBIGUOUS_COLUMN, "The label \"" + label + "\" is ambiguous");
    }
  }

  /** The table of a qualified column or star. */
  Optional<Table> table(SqlIdentifier qualified) {
    String alias = Names.last(qualified.skipLast(1));
    return tables.stream().filter(table -> table.alias().equals(alias)).findFirst();
  }

  private FromClause join(SqlJoin join, FromClause right) {
    var both = new FromClause(concat(tables, right.tables), concat(columns, right.columns));
    if (join.getConditionType() == JoinConditionType.ON) {
      setCondition(join, both.resolve(Objects.requireNonNull(join.getCondition())));
      return both;
    }
    List<String> shared = sharedNames(join, right);
    if (shared.isEmpty() && !join.isNatural()) {
      return both;
    }
    List<Column> merged = new ArrayList<>();
    List<SqlNode> equalities = new ArrayList<>();
    for (String name : shared) {
      Column a = only(name);
      Column b = right.only(name);
      equalities.add(Opaque.function("=").call(a.value(), b.value()));
      merged.add(
          switch (join.getJoinType()) {
            case FULL ->
                new Column(
                    name,
                    Opaque.function("coalesce").call(a.value(), b.value()),
                    true,
                    common(a.type(), b.type()));
            case RIGHT -> merged(b, a.type());
            default -> merged(a, b.type());
          });
    }
    SqlNode all = Opaque.function(shared.isEmpty() ? "true" : "and").call(equalities);
    setCondition(join, Opaque.CONDITION.call(all));
    var others = both.columns.stream().filter(column -> !shared.contains(column.name())).toList();
    return new FromClause(both.tables, concat(merged, others));
  }

  /** In the sides' common type, if it computes otherwise. Any other cast would only hide a key. */
  private static Column merged(Column kept, @Nullable SqlType other) {
    SqlType own = kept.type();
    SqlType common = common(own, other);
    if (own == null
        || common == null
        || common.kind() == own.kind()
        || common.kind().isInteger()
        || common.kind().isText()) {
      return new Column(kept.name(), kept.value(), true, own);
    }
    return new Column(
        kept.name(), new Opaque(new Meaning.Cast(common)).call(kept.value()), true, common);
  }

  private static @Nullable SqlType common(@Nullable SqlType a, @Nullable SqlType b) {
    return a == null || b == null ? null : Types.common(a, b).orElse(null);
  }

  private List<String> sharedNames(SqlJoin join, FromClause right) {
    if (join.getCondition() instanceof SqlNodeList using) {
      return SqlIdentifier.simpleNames(using);
    }
    return columns.stream()
        .map(Column::name)
        .filter(name -> join.isNatural() && !right.named(name).isEmpty())
        .toList();
  }

  private Column only(String name) {
    List<Column> found = named(name);
    if (found.size() != 1) {
      throw new Refusal(
          found.isEmpty() ? SqlState.UNDEFINED_COLUMN : SqlState.AMBIGUOUS_COLUMN,
          "Each side of the join must have exactly one column \"" + name + "\"");
    }
    return found.get(0);
  }

  /** By the positions of NATURAL, the kind of condition and the condition among the operands. */
  private static void setCondition(SqlJoin join, SqlNode condition) {
    join.setOperand(1, SqlLiteral.createBoolean(false, ZERO));
    join.setOperand(4, JoinConditionType.ON.symbol(ZERO));
    join.setOperand(5, condition);
  }
}
