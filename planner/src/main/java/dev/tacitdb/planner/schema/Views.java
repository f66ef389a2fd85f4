package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.planner.view.Expansion;
import dev.tacitdb.planner.view.TableNames;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creates views, and says what they depend on. */
record Views(SchemaEdit schema) {
  void create(Statement.CreateView create) {
    Namespace names = schema.names();
    boolean replaces = create.replaces() && names.holds(Statement.Kind.VIEW, create.name(), true);
    if (!replaces) {
      names.admits(create.name(), false);
    }
    List<View.Source> sources =
        new TableNames(create.query().data().tree())
            .stored().stream()
                .map(names::relation)
                .map(source -> new View.Source(source.name(), source.id(), source.columnNames()))
                .toList();
    int id = replaces ? names.idOf(create.name()) : schema.newId();
    String written = schema.environment().now().toString();
    var view = new View(id, create.name(), create.query().text(), written, List.of(), sources);
    if (reaches(view, id, names.catalog(), new HashSet<>())) {
      throw new Refusal(
          SqlState.INVALID_OBJECT_DEFINITION, "View \"" + view.name() + "\" would read itself");
    }

    schema.put(view);
    List<Catalog.Column> columns = QueryColumns.of(results(view), create.columns());
    names.catalog().view(create.name()).ifPresent(old -> requireExtends(old, columns));
    schema.put(view.withColumns(columns));
    if (replaces) {
      retypeReaders(id);
    }
  }

  /** The lengths and scales of their columns follow from those of the view's. */
  private void retypeReaders(int id) {
    Catalog catalog = schema.catalog();
    for (View reader : catalog.views()) {
      if (reaches(reader, id, catalog, new HashSet<>())) {
        schema.put(reader.withColumns(QueryColumns.of(results(reader), reader.columnNames())));
      }
    }
  }

  private List<Command.ResultColumn> results(View view) {
    Catalog catalog = schema.catalog();
    Shape shape = Expansion.shapeOf(view, catalog, schema.environment());
    return Binder.bind(catalog, shape, List.of()).columns();
  }

  /** Those that would fail, or mean something else, without a table's column. */
  List<View> using(Catalog.Table table, int column) {
    Catalog before = schema.catalog();
    var trial = new SchemaEdit(before, schema.environment());
    trial.edit(table.id()).dropColumn(column);
    new Views(trial).forget(table, column);
    Catalog after = trial.catalog();
    return before.views().stream()
        .filter(view -> view.reads(table.id()))
        .filter(view -> !meaning(view.id(), before).equals(meaning(view.id(), after)))
        .toList();
  }

  /** Those over a table that can no longer be bound. */
  List<View> broken(Catalog.Table table) {
    Catalog catalog = schema.catalog();
    return catalog.views().stream()
        .filter(view -> view.reads(table.id()) && meaning(view.id(), catalog).isEmpty())
        .toList();
  }

  /** For a column that goes. */
  void forget(Catalog.Table table, int column) {
    for (View view : schema.catalog().views()) {
      schema.put(
          view.withSources(
              view.sources().stream()
                  .map(s -> s.id() == table.id() ? without(s, column) : s)
                  .toList()));
    }
  }

  private static View.Source without(View.Source source, int column) {
    List<String> columns = new ArrayList<>(source.columns());
    if (column < columns.size()) {
      columns.remove(column);
    }
    return new View.Source(source.name(), source.id(), columns);
  }

  /**
   * The query with every star and every name resolved, which binding does to its tree. Empty if it
   * is refused.
   */
  private Optional<String> meaning(int id, Catalog catalog) {
    try {
      View view = Objects.requireNonNull(catalog.note(id).view());
      Shape shape = Expansion.shapeOf(view, catalog, schema.environment());
      Binder.bind(catalog, shape, List.of());
      return Optional.of(shape.key());
    } catch (RuntimeException failure) {
      if (Refusal.behind(failure).isPresent()) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private static boolean reaches(View view, int target, Catalog catalog, Set<Integer> seen) {
    return view.reads(target)
        || view.sources().stream()
            .filter(source -> seen.add(source.id()))
            .flatMap(source -> Stream.ofNullable(catalog.note(source.id()).view()))
            .anyMatch(inner -> reaches(inner, target, catalog, seen));
  }

  /**
   * PostgreSQL gives a computed value no length, scale or places, where Tacit may. A dump declares
   * such a column before it gives the query, as in {@code NULL::numeric}.
   */
  private static boolean stays(Catalog.Column old, Catalog.Column now) {
    SqlType was = old.type();
    SqlType is = now.type();
    return old.name().equals(now.name())
        && (was.equals(is)
            || was.equals(Types.finest(is))
            || (was.kind() == SqlType.Kind.DECIMAL && is.kind() == SqlType.Kind.DECIMAL)
            || (was.kind().isText() && was.precision() == 0 && is.kind().isText()));
  }

  private static void requireExtends(View old, List<Catalog.Column> columns) {
    if (columns.size() < old.columns().size()
        || !IntStream.range(0, old.columns().size())
            .allMatch(i -> stays(old.columns().get(i), columns.get(i)))) {
      throw new Refusal(
          SqlState.INVALID_TABLE_DEFINITION,
          "View \"%s\" must keep the names and types of its columns, and can only get more at the end"
              .formatted(old.name()));
    }
  }
}
