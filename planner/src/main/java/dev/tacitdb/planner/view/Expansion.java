package dev.tacitdb.planner.view;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.information.InformationSchema;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Labels;
import dev.tacitdb.planner.shape.Lifter;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.View;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * The queries that stand for a statement's views in one catalog. They are in its tree only while it
 * is lifted, so their literals become secrets like its own.
 */
public final class Expansion {
  private final Catalog catalog;
  private final Environment environment;
  private final List<Runnable> changes = new ArrayList<>();
  private final List<Runnable> reversals = new ArrayList<>();
  private int queries;
  private boolean readsTables;
  private boolean readsCatalog;

  private Expansion(Catalog catalog, Environment environment) {
    this.catalog = catalog;
    this.environment = environment;
  }

  public static Expansion of(TableNames names, Catalog catalog, Environment environment) {
    var expansion = new Expansion(catalog, environment);
    expansion.plan(names, expansion::lookUp);
    return expansion;
  }

  /** Of a view's own query. */
  public static Shape shapeOf(View view, Catalog catalog, Environment environment) {
    var expansion = new Expansion(catalog, environment);
    Statement.Data query = expansion.parse(view);
    return expansion.lift(query);
  }

  public boolean isEmpty() {
    return changes.isEmpty();
  }

  /** Whether it holds what can change while the schema's version stays. */
  public boolean readsCatalog() {
    return readsCatalog;
  }

  public boolean readsTables() {
    return readsTables;
  }

  /** The statement is the one whose names it was made for. */
  public Shape lift(Statement.Data statement) {
    changes.forEach(Runnable::run);
    try {
      return Lifter.lift(statement, environment);
    } finally {
      reversals.forEach(Runnable::run);
    }
  }

  private void plan(TableNames names, Function<String, Optional<SqlNode>> stored) {
    Set<List<String>> replaced = new HashSet<>();
    for (TableNames.Place place : names.places()) {
      SqlIdentifier name = place.name();
      String last = Names.last(name);
      boolean builtIn = Names.isInformationSchema(name);
      Optional<SqlNode> meant =
          builtIn ? Optional.of(builtIn(last)) : stored.apply(Names.table(name));
      if (meant.isPresent()) {
        SqlNode item = place.aliased() ? meant.get() : Labels.as(meant.get(), last);
        changes.add(() -> place.replace().accept(item));
        reversals.add(() -> place.replace().accept(name));
        replaced.add(List.of(builtIn ? Names.INFORMATION_SCHEMA : Names.SCHEMA, last));
      }
    }
    // An alias has no schema.
    for (SqlIdentifier column : names.qualifiedColumns()) {
      List<String> written = column.names;
      if (replaced.contains(written.subList(0, 2))) {
        changes.add(() -> column.setNames(written.subList(1, 3), null));
        reversals.add(() -> column.setNames(written, null));
      }
    }
  }

  private Optional<SqlNode> lookUp(String name) {
    if (catalog.sequence(name).isPresent()) {
      throw Refusal.unsupported("A sequence in FROM");
    }
    Optional<View> view = catalog.view(name);
    readsTables |= view.isEmpty();
    return view.map(found -> query(found, found.columnNames()));
  }

  private SqlNode lookUp(View view, String name) {
    View.Source source =
        view.sources().stream().filter(each -> each.name().equals(name)).findAny().orElseThrow();
    View inner = catalog.note(source.id()).view();
    if (inner != null) {
      return query(inner, source.columns());
    }
    readsTables = true;
    return new SqlIdentifier(
        List.of(Names.VIEW_SOURCES, Names.viewSource(view.id(), source.id())), ZERO);
  }

  private SqlNode builtIn(String table) {
    readsCatalog = true;
    return parse(InformationSchema.query(table, catalog, environment.user()), environment.now())
        .tree();
  }

  /** Its first columns, under these names. */
  private SqlNode query(View view, List<String> names) {
    List<SqlNode> operands =
        new ArrayList<>(List.of(parse(view).tree(), new SqlIdentifier(view.name(), ZERO)));
    var items = new SqlNodeList(ZERO);
    for (int column = 0; column < view.columns().size(); column++) {
      String name = column < names.size() ? names.get(column) : Labels.distinguished("", column);
      operands.add(new SqlIdentifier(name, ZERO));
    }
    names.forEach(name -> items.add(new SqlIdentifier(List.of(view.name(), name), ZERO)));
    SqlNode from = SqlStdOperatorTable.AS.createCall(ZERO, operands);
    return new SqlSelect(
        ZERO, null, items, from, null, null, null, null, null, null, null, null, null);
  }

  private Statement.Data parse(View view) {
    Statement.Data query = parse(view.query(), ZonedDateTime.parse(view.written()));
    plan(new TableNames(query.tree()), name -> Optional.of(lookUp(view, name)));
    return query;
  }

  private Statement.Data parse(String query, ZonedDateTime written) {
    if (++queries > Limits.RELATIONS) {
      throw Refusal.tooComplex("it reads views over " + Limits.RELATIONS + " times");
    }
    return Parser.parseStored(query, environment.user(), written);
  }
}
