package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Lifts VALUES. Plain rows are data that Calcite never sees; any other is a SELECT. */
final class ValuesLifter {
  private final Slots slots;
  private final ExpressionLifter expressions;

  ValuesLifter(Slots slots, ExpressionLifter expressions) {
    this.slots = slots;
    this.expressions = expressions;
  }

  /**
   * Each run of plain rows with the same DEFAULTs is one source, so that the rows keep their order.
   */
  List<Shape.Source> sources(SqlCall values) {
    List<Shape.Source> sources = new ArrayList<>();
    @Nullable List<List<Secret>> run = null;
    List<Integer> runDefaults = List.of();
    for (List<SqlNode> row : rows(values)) {
      List<Integer> defaults = defaults(row);
      List<Secret> plain =
          plain(defaults.isEmpty() ? row : row.stream().filter(cell -> !isDefault(cell)).toList());
      if (plain == null) {
        run = null;
        sources.add(new Shape.Query(select(row)));
        continue;
      }
      if (run == null || !defaults.equals(runDefaults)) {
        runDefaults = defaults;
        run = new ArrayList<>();
        sources.add(new Shape.Data(slots.add(new ValuesList(run, slots.environment())), defaults));
      }
      run.add(plain);
    }
    return sources;
  }

  SqlNode query(SqlCall values) {
    List<List<SqlNode>> rows = rows(values);
    List<List<Secret>> data = new ArrayList<>();
    for (List<SqlNode> row : rows) {
      List<Secret> plain = plain(row);
      if (plain == null) {
        return union(rows);
      }
      data.add(plain);
    }
    String list = Integer.toString(slots.add(new ValuesList(data, slots.environment())));
    SqlNode table = new SqlIdentifier(List.of(Shape.VALUES_SCHEMA, list), ZERO);
    return QueryLifter.select(List.of(SqlIdentifier.star(ZERO)), table, null);
  }

  /** Balanced, so that Calcite does not recurse once for each row. */
  private SqlNode union(List<List<SqlNode>> rows) {
    int half = rows.size() / 2;
    return half == 0
        ? select(rows.get(0))
        : SqlStdOperatorTable.UNION_ALL.createCall(
            ZERO, union(rows.subList(0, half)), union(rows.subList(half, rows.size())));
  }

  private SqlNode select(List<SqlNode> row) {
    List<SqlNode> items = new ArrayList<>();
    for (SqlNode cell : row) {
      items.add(Labels.as(expressions.cell(cell), ValuesList.columnName(items.size())));
    }
    return QueryLifter.select(items, null, null);
  }

  private static List<Integer> defaults(List<SqlNode> row) {
    return IntStream.range(0, row.size()).filter(i -> isDefault(row.get(i))).boxed().toList();
  }

  private static boolean isDefault(SqlNode cell) {
    return cell.getKind() == SqlKind.DEFAULT;
  }

  private @Nullable List<Secret> plain(List<SqlNode> row) {
    List<Secret> cells = new ArrayList<>(row.size());
    for (SqlNode node : row) {
      Secret cell = Literals.cell(node, slots.environment());
      if (cell == null) {
        return null;
      }
      cells.add(cell);
    }
    return cells;
  }

  private static List<List<SqlNode>> rows(SqlCall values) {
    List<List<SqlNode>> rows =
        values.getOperandList().stream().map(row -> ((SqlCall) row).getOperandList()).toList();
    if (rows.stream().anyMatch(row -> row.size() != rows.get(0).size())) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "The rows of VALUES must all have the same length");
    }
    return rows;
  }
}
