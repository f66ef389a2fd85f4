package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that are taken, and those that PostgreSQL would make up. */
record Namespace(Catalog catalog) {
  /** What has the name. A primary key counts as an index. */
  Optional<Statement.Kind> kindOf(String name) {
    if (catalog.table(name).isPresent()) {
      return Optional.of(Statement.Kind.TABLE);
    }
    if (catalog.view(name).isPresent()) {
      return Optional.of(Statement.Kind.VIEW);
    }
    return catalog.sequence(name).isPresent()
        ? Optional.of(Statement.Kind.SEQUENCE)
        : tableOfIndex(name).map(table -> Statement.Kind.INDEX);
  }

  Optional<Catalog.Table> tableOfIndex(String name) {
    return catalog.tables().stream().filter(table -> table.indexNames().contains(name)).findAny();
  }

  Catalog.Table table(String name) {
    holds(Statement.Kind.TABLE, name, false);
    return Names.lookUp(catalog, name);
  }

  Catalog.Relation relation(String name) {
    return catalog.view(name).map(Catalog.Relation.class::cast).orElseGet(() -> table(name));
  }

  /** Of a table, a view or a sequence that exists. */
  int idOf(String name) {
    return catalog.sequence(name).map(Catalog.Sequence::id).orElseGet(() -> relation(name).id());
  }

  /**
   * Whether something can be created under a name. If not, that is an error unless it was foreseen.
   */
  boolean admits(String name, boolean ifNotExists) {
    if (name.startsWith(Names.INFORMATION_SCHEMA + ".")) {
      throw new Refusal(
          SqlState.INSUFFICIENT_PRIVILEGE, "Nothing can be created in information_schema");
    }
    Optional<Statement.Kind> kind = kindOf(name);
    if (kind.isPresent() && !ifNotExists) {
      throw new Refusal(SqlState.DUPLICATE_TABLE, describe(kind.get(), name) + " already exists");
    }
    return kind.isEmpty();
  }

  /** Whether a name is of the given kind. Having none is an error unless it was foreseen. */
  boolean holds(Statement.Kind wanted, String name, boolean ifExists) {
    Optional<Statement.Kind> kind = kindOf(name);
    if (kind.isEmpty() && !ifExists) {
      throw new Refusal(
          wanted == Statement.Kind.INDEX ? SqlState.UNDEFINED_OBJECT : SqlState.UNDEFINED_TABLE,
          describe(wanted, name) + " does not exist");
    }
    if (kind.isPresent() && kind.get() != wanted) {
      throw new Refusal(
          SqlState.WRONG_OBJECT_TYPE,
          describe(kind.get(), name) + " is no " + wanted.name().toLowerCase(Locale.ROOT));
    }
    return kind.isPresent();
  }

  /** As {@link #holds}, but outside DROP a missing index is a missing relation like any other. */
  void require(Statement.Kind wanted, String name) {
    if (!holds(wanted, name, true)) {
      throw new Refusal(SqlState.UNDEFINED_TABLE, describe(wanted, name) + " does not exist");
    }
  }

  /** The name that was given to a constraint of a table, or else a new one. */
  String forConstraint(
      Catalog.Table table, @Nullable String given, List<Integer> columns, String suffix) {
    if (given == null) {
      return invent(table, columns, suffix);
    }
    if (table.constraintNames().contains(given)) {
      throw new Refusal(
          SqlState.DUPLICATE_OBJECT,
          "Table \"%s\" already has a constraint \"%s\"".formatted(table.name(), given));
    }
    return given;
  }

  static void requireConstraint(Catalog.Table table, String name) {
    if (!table.constraintNames().contains(name)) {
      throw new Refusal(
          SqlState.UNDEFINED_OBJECT,
          "Table \"%s\" has no constraint \"%s\"".formatted(table.name(), name));
    }
  }

  static Refusal takenColumn(Catalog.Relation relation, String column) {
    return new Refusal(
        SqlState.DUPLICATE_COLUMN,
        "\"%s\" already has a column \"%s\"".formatted(relation.name(), column));
  }

  /** Such as orders_customer_fkey, or orders_customer_fkey1 if that is taken. */
  String invent(Catalog.Table table, List<Integer> columns, String suffix) {
    Set<String> taken = new HashSet<>();
    catalog.sequences().forEach(sequence -> taken.add(sequence.name()));
    catalog.views().forEach(view -> taken.add(view.name()));
    for (Catalog.Table other : catalog.tables()) {
      taken.add(other.name());
      other.indexes().forEach(index -> taken.add(index.name()));
      taken.addAll(other.constraintNames());
    }
    String middle = String.join("_", table.columnNames(columns));
    String name = fitted(table.name(), middle, suffix);
    for (int number = 1; taken.contains(name); number++) {
      name = fitted(table.name(), middle, suffix + number);
    }
    return name;
  }

  /** Shortens the longer of the first two parts until the whole is short enough. */
  private static String fitted(String table, String columns, String suffix) {
    String first = table;
    String second = columns;
    int room = Catalog.MAX_NAME_BYTES - suffix.length() - (columns.isEmpty() ? 1 : 2);
    while (bytes(first) + bytes(second) > room) {
      if (bytes(first) > bytes(second)) {
        first = shortened(first);
      } else {
        second = shortened(second);
      }
    }
    return first + (second.isEmpty() ? "" : "_" + second) + "_" + suffix;
  }

  private static String shortened(String text) {
    return text.substring(0, text.offsetByCodePoints(text.length(), -1));
  }

  private static int bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  private static String describe(Statement.Kind kind, String name) {
    return kind.name().charAt(0)
        + kind.name().substring(1).toLowerCase(Locale.ROOT)
        + " \""
        + name
        + "\"";
  }
}
