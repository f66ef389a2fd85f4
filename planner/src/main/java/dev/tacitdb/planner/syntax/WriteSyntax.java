package dev.tacitdb.planner.syntax;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.Grammar;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Parses INSERT, UPDATE and DELETE, and leaves their expressions and queries to the grammar. */
final class WriteSyntax {
  static final Set<String> VERBS = Words.of("insert update delete");

  private static final Set<String> AFTER_CONFLICT = Words.of("( do on");

  private final TokenReader reader;
  private final Productions grammar;
  private final List<@Nullable SqlNode> operands =
      new ArrayList<>(Collections.nCopies(SqlWrite.OPERANDS, null));
  private String table = "";
  private String alias = "";
  private List<String> inserted = List.of();
  private Statement.Overriding overriding = Statement.Overriding.NOTHING;
  private SqlWrite.@Nullable Arbiter arbiter;
  private List<String> assigned = List.of();

  WriteSyntax(TokenReader reader, Productions grammar) {
    this.reader = reader;
    this.grammar = grammar;
  }

  static boolean begins(Tokens tokens) {
    return VERBS.contains(tokens.word(0))
        || (tokens.word(0).equals("with")
            && IntStream.range(1, tokens.size()).anyMatch(place -> followsWith(tokens, place)));
  }

  static boolean isReturning(String before, String word) {
    return word.equals("returning") && !before.equals("as") && !before.equals(".");
  }

  /** Whether an expression of a write must end here. */
  static boolean endsValue(Tokens tokens, int position) {
    return tokens.word(position).equals(",")
        || tokens.isFromClause(position)
        || endsTables(tokens, position);
  }

  SqlWrite parse() {
    if (reader.at("with")) {
      operands.set(
          SqlWrite.WITH, grammar.parse(reader.until(WriteSyntax::followsWith), Grammar::WithList));
    }
    SqlKind kind = reader.at("insert") ? insert() : reader.at("update") ? update() : delete();
    if (reader.accept("returning")) {
      var items = new SqlNodeList(ZERO);
      items.addAll(reader.list(this::item));
      operands.set(SqlWrite.RETURNING, items);
    }
    reader.expectEnd();
    var outline = new SqlWrite.Outline(table, alias, inserted, overriding, arbiter, assigned);
    return new SqlWrite(kind, outline, operands);
  }

  private SqlKind insert() {
    reader.expect("insert into");
    table = reader.relation();
    alias = reader.accept("as") ? reader.name() : table;
    if (reader.at("(") && !Assignments.atSubquery(reader)) {
      inserted = Assignments.columns(reader);
    }
    if (reader.accept("overriding system value")) {
      overriding = Statement.Overriding.SYSTEM;
    } else if (reader.accept("overriding user value")) {
      overriding = Statement.Overriding.USER;
    }
    operands.set(
        SqlWrite.SOURCE,
        inserted.isEmpty() && reader.accept("default values")
            ? defaultValues()
            : grammar.parse(reader.until(WriteSyntax::endsSource), Grammar::SqlQueryEof));
    if (reader.accept("on conflict")) {
      conflict();
    }
    return SqlKind.INSERT;
  }

  /** The columns after the first get their defaults by being left out. */
  private static SqlNode defaultValues() {
    SqlNode row = SqlStdOperatorTable.ROW.createCall(ZERO, Assignments.defaultValue());
    return SqlStdOperatorTable.VALUES.createCall(ZERO, row);
  }

  private void conflict() {
    String constraint = reader.accept("on constraint") ? reader.name() : null;
    List<String> columns = constraint == null && reader.at("(") ? keyColumns() : List.of();
    arbiter = new SqlWrite.Arbiter(columns, constraint);
    if (reader.accept("do nothing")) {
      return;
    }
    reader.expect("do update");
    if (constraint == null && columns.isEmpty()) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "ON CONFLICT DO UPDATE needs a key's columns or its constraint");
    }
    assignments();
    where();
  }

  /** A condition would pick among partial indexes. As there are none, every index meets it. */
  private List<String> keyColumns() {
    reader.expect("(");
    List<String> columns = reader.at("(") ? List.of() : reader.list(reader::name);
    if (reader.at("(") || reader.at("collate") || reader.atName()) {
      throw Refusal.unsupported("ON CONFLICT with an expression, a collation or an operator class");
    }
    reader.expect(")");
    if (reader.accept("where")) {
      grammar.parse(
          reader.until((tokens, place) -> tokens.word(place).equals("do")),
          Grammar::SqlExpressionEof);
    }
    return columns;
  }

  private SqlKind update() {
    reader.expect("update");
    target();
    assignments();
    tables("from");
    where();
    return SqlKind.UPDATE;
  }

  private SqlKind delete() {
    reader.expect("delete");
    reader.expect("from");
    target();
    tables("using");
    where();
    return SqlKind.DELETE;
  }

  private void target() {
    table = reader.relation();
    reader.accept("*");
    boolean aliased =
        reader.accept("as") || (reader.atName() && !reader.at("set") && !reader.at("returning"));
    alias = aliased ? reader.name() : table;
  }

  private void assignments() {
    var assignments = new Assignments(reader, grammar);
    assigned = assignments.names();
    operands.set(SqlWrite.VALUES, assignments.values());
  }

  private void tables(String opener) {
    if (reader.accept(opener)) {
      operands.set(
          SqlWrite.FROM, grammar.parse(reader.until(WriteSyntax::endsTables), Grammar::FromClause));
    }
  }

  private void where() {
    if (reader.accept("where")) {
      operands.set(
          SqlWrite.WHERE,
          grammar.parse(reader.until(WriteSyntax::endsValue), Grammar::SqlExpressionEof));
    }
  }

  private SqlNode item() {
    return grammar.parse(
        reader.until((tokens, place) -> tokens.word(place).equals(",")),
        parser -> {
          List<SqlNode> one = new ArrayList<>();
          parser.AddSelectItem(one);
          return one.get(0);
        });
  }

  private static boolean followsWith(Tokens tokens, int position) {
    return tokens.depth(position) == 0
        && tokens.word(position - 1).equals(")")
        && VERBS.contains(tokens.word(position));
  }

  private static boolean endsSource(Tokens tokens, int position) {
    return isReturning(tokens.word(position - 1), tokens.word(position))
        || (tokens.word(position).equals("on")
            && tokens.word(position + 1).equals("conflict")
            && AFTER_CONFLICT.contains(tokens.word(position + 2)));
  }

  private static boolean endsTables(Tokens tokens, int position) {
    return tokens.word(position).equals("where")
        || isReturning(tokens.word(position - 1), tokens.word(position));
  }
}
