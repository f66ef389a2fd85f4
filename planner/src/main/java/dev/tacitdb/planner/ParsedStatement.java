package dev.tacitdb.planner;

import dev.tacitdb.planner.explain.ExplainOptions;
import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Lifter;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.view.Expansion;
import dev.tacitdb.planner.view.TableNames;
import dev.tacitdb.protocol.Catalog;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement that has been parsed, and can be planned any number of times against any schema. */
public final class ParsedStatement {
  private final Statement statement;
  private final @Nullable ExplainOptions explain;
  private final Environment environment;
  private final @Nullable Shape shape;
  private final String key;
  private final @Nullable Expansion views;
  private @Nullable TableNames tableNames;
  private @Nullable Resolved resolved;

  /** What it last came to with its views spelled out. */
  private record Resolved(Catalog catalog, ParsedStatement statement) {
    @SuppressWarnings("ReferenceEquality") // Each fetch makes a new catalog.
    boolean holdsFor(Catalog other) {
      return statement.listsCatalog() ? catalog == other : catalog.version() == other.version();
    }
  }

  ParsedStatement(String sql, Environment environment) {
    this(Parser.parse(sql, environment.user()), environment);
  }

  ParsedStatement(Statement whole, Environment environment) {
    this(
        whole instanceof Statement.Explain explained ? explained.data() : whole,
        whole instanceof Statement.Explain explained ? explained.options() : null,
        environment,
        null);
  }

  private ParsedStatement(
      Statement statement,
      @Nullable ExplainOptions explain,
      Environment environment,
      @Nullable Expansion views) {
    this.statement = statement;
    this.explain = explain;
    this.environment = environment;
    this.views = views;
    this.shape = statement instanceof Statement.Data ? lift() : null;
    this.key =
        shape == null
            ? ""
            : shape.key()
                + hints().stream().map(hint -> "\0" + hint.text()).collect(Collectors.joining());
  }

  /** The number of its question marks. */
  public int parameterCount() {
    if (statement instanceof Statement.CreateTableAs create) {
      return create.query().data().argumentCount();
    }
    return statement instanceof Statement.Data data ? data.argumentCount() : 0;
  }

  /** Whether it gives rows. */
  public boolean isQuery() {
    if (statement instanceof Statement.Direct direct) {
      return direct.command() instanceof SessionCommand command && command.givesRows();
    }
    return explain != null || (shape != null && shape.givesRows());
  }

  /** Whether it is an INSERT of plain values, so that a batch of it can run as one statement. */
  public boolean isSetOriented() {
    return shape != null && explain == null && shape.isSetOriented();
  }

  /** The rows that each entry of a batch inserts, or 0 if it is not set-oriented. */
  public int valuesRowCount() {
    return isSetOriented() ? shape().valuesLists().get(0).rows().size() : 0;
  }

  /** The same query or write with another tree. */
  ParsedStatement withTree(SqlNode tree, int argumentCount) {
    var old = (Statement.Data) statement;
    var data = new Statement.Data(tree, argumentCount, old.hints());
    return new ParsedStatement(
        explain == null ? data : new Statement.Explain(explain, data), environment);
  }

  /** With its views spelled out as a catalog has them. */
  ParsedStatement against(Catalog catalog) {
    if (views != null || !(statement instanceof Statement.Data data)) {
      return this;
    }
    if (resolved == null || !resolved.holdsFor(catalog)) {
      if (tableNames == null) {
        tableNames = new TableNames(data.tree());
      }
      Expansion expansion = Expansion.of(tableNames, catalog, environment);
      resolved =
          new Resolved(
              catalog,
              expansion.isEmpty()
                  ? this
                  : new ParsedStatement(statement, explain, environment, expansion));
    }
    return resolved.statement();
  }

  /** Whether it reads information_schema, whose rows are then among its VALUES lists. */
  boolean listsCatalog() {
    return views != null && views.readsCatalog();
  }

  /** Whether its answer comes from the catalog, so that no engine would call it stale. */
  boolean readsOnlyCatalog() {
    return listsCatalog() || (views != null && !views.readsTables());
  }

  /** Null unless it begins with EXPLAIN. */
  @Nullable ExplainOptions explain() {
    return explain;
  }

  /** Without any EXPLAIN. */
  Statement statement() {
    return statement;
  }

  Shape shape() {
    return Objects.requireNonNull(shape);
  }

  /** A shape that Calcite is free to rewrite. */
  Shape freshShape() {
    return isSetOriented() ? shape() : lift();
  }

  List<Hint> hints() {
    return statement instanceof Statement.Data data ? data.hints() : List.of();
  }

  String key() {
    return key;
  }

  private Shape lift() {
    var data = (Statement.Data) statement;
    return views == null ? Lifter.lift(data, environment) : views.lift(data);
  }
}
