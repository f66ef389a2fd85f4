package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.TableOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;

/** Parses CREATE of a table, a view, an index, a sequence or the schema, after that word. */
record CreateSyntax(TokenReader reader) {
  private static final Set<String> SEQUENCE_FUNCTIONS = Words.of("nextval currval setval");

  private static final Set<String> METHODS = Words.of("btree hash brin");

  private static final Set<String> LIKE_OPTIONS =
      Words.of(
          "all comments compression constraints defaults generated identity indexes statistics storage");

  Statement parse() {
    if (reader.accept("table")) {
      return table();
    }
    if (reader.at("view") || reader.at("or replace")) {
      return view(reader.accept("or replace"));
    }
    if (reader.accept("schema")) {
      return schema();
    }
    if (reader.accept("sequence")) {
      boolean ifNotExists = reader.accept("if not exists");
      String name = Names.defined(reader);
      return new Statement.CreateSequence(name, SequenceSettings.parse(reader), ifNotExists);
    }
    return index(reader.accept("unique"));
  }

  private Statement schema() {
    boolean ifNotExists = reader.accept("if not exists");
    if (reader.at("authorization") || !reader.name().equals(Names.SCHEMA)) {
      throw Refusal.unsupported("A schema other than public");
    }
    if (!ifNotExists) {
      throw new Refusal(SqlState.DUPLICATE_SCHEMA, "Schema \"public\" already exists");
    }
    if (reader.accept("authorization")) {
      UserSyntax.user(reader, "");
    }
    return new Statement.Empty();
  }

  private Statement table() {
    boolean ifNotExists = reader.accept("if not exists");
    String name = Names.defined(reader);
    reader.refuse(List.of("partition of", "of"));
    if (!reader.at("(") || Set.of(",", ")").contains(reader.rest().word(2))) {
      return tableAs(name, ifNotExists);
    }
    List<TableDefinition.Element> columns = new ArrayList<>();
    List<Constraint> constraints = new ArrayList<>();
    reader.expect("(");
    while (!reader.accept(")")) {
      if (!columns.isEmpty() || !constraints.isEmpty()) {
        reader.expect(",");
      }
      if (reader.accept("like")) {
        columns.add(like());
      } else if (ConstraintSyntax.begins(reader)) {
        constraints.add(ConstraintSyntax.ofTable(reader));
      } else {
        columns.add(new ColumnSyntax(reader).parse(constraints));
      }
    }
    return new Statement.CreateTable(
        new TableDefinition(name, columns, constraints, options()), ifNotExists);
  }

  private TableDefinition.Like like() {
    var like = new TableDefinition.Like(Names.defined(reader));
    while (reader.accept("excluding")) {
      if (!LIKE_OPTIONS.contains(reader.peek())) {
        throw reader.expected("what to exclude, such as DEFAULTS");
      }
      reader.next();
    }
    if (reader.at("including")) {
      throw Refusal.unsupported("LIKE with INCLUDING");
    }
    return like;
  }

  private Statement tableAs(String name, boolean ifNotExists) {
    List<String> columns = columnNames();
    TableOptions options = options();
    Statement.Query query = query(List.of("with data", "with no data"));
    boolean withData = !reader.accept("with no data");
    reader.accept("with data");
    return new Statement.CreateTableAs(name, columns, options, query, withData, ifNotExists);
  }

  private TableOptions options() {
    reader.accept("using heap");
    reader.accept("without oids");
    TableOptions options =
        reader.accept("with")
            ? new OptionSyntax(reader).settings().apply(TableOptions.DEFAULT)
            : TableOptions.DEFAULT;
    reader.refuse(List.of("partition by", "inherits", "tablespace", "using", "on commit"));
    return options;
  }

  /** Nothing is written through a view, so every CHECK OPTION holds. */
  private Statement view(boolean replaces) {
    reader.expect("view");
    String name = Names.defined(reader);
    List<String> columns = columnNames();
    if (reader.accept("with")) {
      new OptionSyntax(reader).skipViewOptions();
    }
    List<String> checkOptions =
        List.of("with check option", "with local check option", "with cascaded check option");
    Statement.Query query = query(checkOptions);
    checkOptions.forEach(reader::accept);
    if (query.data().argumentCount() > 0) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A view cannot have parameters");
    }
    var tokens = new Tokens(query.text());
    for (int at = 0; at < tokens.size(); at++) {
      if (SEQUENCE_FUNCTIONS.contains(tokens.word(at)) && tokens.word(at + 1).equals("(")) {
        throw Refusal.unsupported("A sequence in a view");
      }
    }
    return new Statement.CreateView(name, columns, query, replaces);
  }

  private List<String> columnNames() {
    if (!reader.accept("(")) {
      return List.of();
    }
    List<String> names = reader.list(reader::name);
    reader.expect(")");
    return names;
  }

  /** From AS to the end of the statement, or to one of some phrases that ends it. */
  private Statement.Query query(List<String> endings) {
    reader.expect("as");
    reader.refuse(List.of("execute"));
    Tokens rest = reader.rest();
    int end = 0;
    while (end < rest.size() - 1 && !rest.word(end).equals(";")) {
      end++;
    }
    for (String ending : endings) {
      int start = end - ending.split(" ", -1).length;
      if (start > 0 && new TokenReader(rest.from(start)).at(ending)) {
        end = start;
        break;
      }
    }
    Refusal noQuery = reader.expected("a query");
    // Else definitions could nest, and each would lex all the rest again.
    if (!Keywords.QUERY_STARTS.contains(reader.peek())
        || SelectInto.asCreateTable(rest).isPresent()) {
      throw noQuery;
    }
    String text = reader.text(end);
    if (!(Parser.parse(text, "") instanceof Statement.Data data)) {
      throw noQuery;
    }
    if (data.tree() instanceof SqlLock) {
      throw Refusal.unsupported("FOR UPDATE or FOR SHARE in a view or in CREATE TABLE AS");
    }
    if (!data.tree().isA(SqlKind.QUERY)) {
      throw noQuery;
    }
    return new Statement.Query(text, data);
  }

  /**
   * Every index is a tree of all whole rows, built in the background. So CONCURRENTLY, INCLUDE and
   * a method or a condition have nothing more to ask for.
   */
  private Statement index(boolean unique) {
    reader.expect("index");
    reader.accept("concurrently");
    boolean ifNotExists = reader.accept("if not exists");
    String name = reader.at("on") && !ifNotExists ? null : reader.name();
    reader.expect("on");
    reader.accept("only");
    String table = Names.defined(reader);
    if (reader.accept("using") && !METHODS.contains(reader.name())) {
      throw Refusal.unsupported("An index method other than btree, hash or brin");
    }
    reader.expect("(");
    List<String> columns = reader.list(this::indexColumn);
    reader.expect(")");
    if (reader.accept("include (")) {
      reader.list(reader::name);
      reader.expect(")");
    }
    ConstraintSyntax.acceptDistinctNulls(reader);
    if (reader.accept("with")) {
      new OptionSyntax(reader).skipIndexOptions();
    }
    reader.refuse(List.of("tablespace"));
    String condition = reader.accept("where") ? reader.expression(Set.of()) : null;
    if (unique && condition != null) {
      throw Refusal.unsupported("A partial unique index");
    }
    return new Statement.CreateIndex(name, table, columns, unique, condition, ifNotExists);
  }

  /** One tree serves every order. */
  private String indexColumn() {
    String column = reader.at("(") || reader.at(reader.peek() + " (") ? null : reader.name();
    if (column == null) {
      throw Refusal.unsupported("An index on an expression");
    }
    ColumnSyntax.acceptCollation(reader);
    if (reader.peek().endsWith("_pattern_ops")) {
      reader.name();
    } else if (reader.peek().endsWith("_ops")) {
      throw Refusal.unsupported("An operator class in an index");
    }
    reader.accept(reader.at("asc") ? "asc" : "desc");
    reader.accept(reader.at("nulls first") ? "nulls first" : "nulls last");
    return column;
  }
}
