package dev.tacitdb.planner.relational;

import static dev.tacitdb.planner.relational.Terms.concat;
import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.ColumnAliases;
import dev.tacitdb.planner.shape.Labels;
import dev.tacitdb.planner.shape.Opaque;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * The tables and columns of a FROM. Reading one restates USING and NATURAL as ON, because Calcite
 * resolves the columns that they merge in some clauses only, and for two tables only.
 */
record FromClause(List<Table> tables, List<Column> columns) {
  record Table(String alias, SqlValidatorNamespace namespace) {
    List<Column> columns() {
      return namespace.getRowType().getFieldNames().stream()
          .map(name -> new Column(name, new SqlIdentifier(List.of(alias, name), ZERO), false))
          .toList();
    }
  }

  /** A column of {@code *}. */
  record Column(String name, SqlNode value, boolean merged) {}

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
      SqlNode a = only(name);
      SqlNode b = right.only(name);
      equalities.add(Opaque.function("=").call(a, b));
      SqlNode value =
          switch (join.getJoinType()) {
            case FULL -> Opaque.function("coalesce").call(a, b);
            case RIGHT -> b;
            default -> a;
          };
      merged.add(new Column(name, value, true));
    }
    SqlNode all = Opaque.function(shared.isEmpty() ? "true" : "and").call(equalities);
    setCondition(join, Opaque.CONDITION.call(all));
    var others = both.columns.stream().filter(column -> !shared.contains(column.name())).toList();
    return new FromClause(both.tables, concat(merged, others));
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

  private SqlNode only(String name) {
    List<Column> found = named(name);
    if (found.size() != 1) {
      throw new Refusal(
          found.isEmpty() ? SqlState.UNDEFINED_COLUMN : SqlState.AMBIGUOUS_COLUMN,
          "Each side of the join must have exactly one column \"" + name + "\"");
    }
    return found.get(0).value();
  }

  /** By the positions of NATURAL, the kind of condition and the condition among the operands. */
  private static void setCondition(SqlJoin join, SqlNode condition) {
    join.setOperand(1, SqlLiteral.createBoolean(false, ZERO));
    join.setOperand(4, JoinConditionType.ON.symbol(ZERO));
    join.setOperand(5, condition);
  }
}
