package dev.tacitdb.planner.syntax;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.Grammar;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The SET clause of an UPDATE or a DO UPDATE, as one value for each column. */
final class Assignments {
  private static final List<String> SUBQUERY_STARTS =
      Words.phrases("( select, ( with, ( table, ( values (, ( ( select");
  private static final String ROW_ALIAS = "assigned row";

  private final TokenReader reader;
  private final Productions grammar;
  private final List<String> names = new ArrayList<>();
  private final SqlNodeList values = new SqlNodeList(ZERO);

  Assignments(TokenReader reader, Productions grammar) {
    this.reader = reader;
    this.grammar = grammar;
    reader.expect("set");
    do {
      assignment();
    } while (reader.accept(","));
  }

  List<String> names() {
    return List.copyOf(names);
  }

  SqlNodeList values() {
    return values;
  }

  static boolean atSubquery(TokenReader reader) {
    return SUBQUERY_STARTS.stream().anyMatch(reader::at);
  }

  /** A list of them in parentheses. */
  static List<String> columns(TokenReader reader) {
    reader.expect("(");
    List<String> columns = reader.list(() -> column(reader));
    reader.expect(")");
    return columns;
  }

  static SqlNode defaultValue() {
    return SqlStdOperatorTable.DEFAULT.createCall(ZERO);
  }

  /** After a dot comes a field of the column, and no column has any. */
  private static String column(TokenReader reader) {
    String name = reader.name();
    if (reader.accept(".")) {
      throw new Refusal(
          SqlState.UNDEFINED_COLUMN,
          "There is no column \"%s.%s\". A column that is written takes no table's name"
              .formatted(name, reader.name()));
    }
    return name;
  }

  private void assignment() {
    boolean isRow = reader.at("(");
    List<String> columns = isRow ? columns(reader) : List.of(column(reader));
    reader.expect("=");
    names.addAll(columns);
    values.addAll(isRow ? row(columns) : List.of(value()));
    if (names.size() != values.size()) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "SET needs as many values as it has columns");
    }
  }

  private SqlNode value() {
    return reader.accept("default") || reader.accept("( default )")
        ? defaultValue()
        : grammar.parse(reader.until(WriteSyntax::endsValue), Grammar::SqlExpressionEof);
  }

  private List<SqlNode> row(List<String> columns) {
    if (atSubquery(reader) && !reader.at("( (")) {
      return fields(value(), columns);
    }
    boolean explicit = reader.accept("row");
    if (!reader.accept("(") || (!explicit && columns.size() == 1)) {
      throw Refusal.unsupported("Setting a list of columns from anything but a row or a subquery");
    }
    List<SqlNode> row = reader.list(this::value);
    reader.expect(")");
    if (row.stream().anyMatch(Assignments::isStar)) {
      throw Refusal.unsupported("A star in the row of a SET");
    }
    return row;
  }

  private static boolean isStar(SqlNode item) {
    return item instanceof SqlIdentifier name && name.isStar();
  }

  private static boolean isDistinctOn(SqlNode item) {
    return item instanceof SqlCall call && call.getOperator().getName().equals(Markers.DISTINCT_ON);
  }

  /** A scalar subquery for each of a subquery's columns. The optimizer shares what they repeat. */
  private static List<SqlNode> fields(SqlNode query, List<String> columns) {
    if (query instanceof SqlSelect select) {
      List<SqlNode> items =
          select.getSelectList().stream().filter(item -> !isDistinctOn(item)).toList();
      if (items.stream().noneMatch(Assignments::isStar) && items.size() != columns.size()) {
        return items;
      }
    }
    List<SqlNode> aliased = new ArrayList<>(List.of(query, new SqlIdentifier(ROW_ALIAS, ZERO)));
    for (int i = 0; i < columns.size(); i++) {
      aliased.add(new SqlIdentifier(ROW_ALIAS + i, ZERO));
    }
    SqlNode from = SqlStdOperatorTable.AS.createCall(ZERO, aliased);
    return aliased.subList(2, aliased.size()).stream()
        .<SqlNode>map(
            field ->
                new SqlSelect(
                    ZERO,
                    null,
                    SqlNodeList.of(field),
                    from,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null))
        .toList();
  }
}
