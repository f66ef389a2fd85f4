package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;

/** The names of tables and columns. */
public final class Names {
  public static final String SCHEMA = "public";
  public static final String INFORMATION_SCHEMA = "information_schema";

  /** The made-up schema that has the stored tables as views know them. */
  public static final String VIEW_SOURCES = "\0views";

  private Names() {}

  /** A table's name, without its schema if that is public. */
  public static String table(SqlIdentifier identifier) {
    List<String> names = identifier.names;
    if (isInformationSchema(identifier) || names.get(0).equals(VIEW_SOURCES)) {
      return String.join(".", names);
    }
    if (names.size() > 2 || (names.size() == 2 && !names.get(0).equals(SCHEMA))) {
      throw new Refusal(
          SqlState.UNDEFINED_TABLE,
          "There is no schema \"" + identifier.skipLast(1) + "\". Tables are in \"public\"");
    }
    return last(identifier);
  }

  public static boolean isInformationSchema(SqlIdentifier table) {
    return table.names.size() == 2 && table.names.get(0).equals(INFORMATION_SCHEMA);
  }

  static void requirePublic(String schema) {
    if (!schema.equals(SCHEMA)) {
      throw new Refusal(
          SqlState.INVALID_SCHEMA_NAME,
          "There is no schema \"" + schema + "\". Tables are in \"public\"");
    }
  }

  /** Reads the name of what DDL acts on, for which an unknown schema is an error of its own. */
  static String defined(TokenReader reader) {
    if (reader.at(reader.peek() + " .") && !reader.at(INFORMATION_SCHEMA)) {
      requirePublic(reader.name());
      reader.expect(".");
    }
    return reader.relation();
  }

  /** A table's name in {@link #VIEW_SOURCES}. */
  public static String viewSource(int view, int table) {
    return view + "." + table;
  }

  /** Reads a table's name and then a column's. */
  static List<String> qualifiedColumn(TokenReader reader) {
    List<String> names = new ArrayList<>();
    do {
      names.add(reader.name());
    } while (reader.accept("."));
    if (names.size() == 3) {
      requirePublic(names.remove(0));
    }
    if (names.size() != 2) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A column is expected here, as table.column");
    }
    return names;
  }

  public static String last(SqlIdentifier identifier) {
    return identifier.names.get(identifier.names.size() - 1);
  }

  /** Whether this is CURRENT_USER or a synonym, which Calcite parses as it does a column. */
  public static boolean isCurrentUser(SqlIdentifier identifier) {
    return identifier.isSimple()
        && !identifier.isComponentQuoted(0)
        && Keywords.CURRENT_USER.contains(identifier.getSimple());
  }

  /** The table or sequence that a string names, as in nextval('public."Orders_id_seq"'). */
  public static String inString(String text) {
    try {
      var reader = new TokenReader(new Tokens(text));
      boolean reserved = text.matches("\\p{Alpha}+");
      String name = reserved ? text.toLowerCase(Locale.ROOT) : reader.relation();
      if (reserved || reader.atEnd()) {
        return name;
      }
    } catch (Refusal e) {
      // It is no name, like any other text that gets below.
    }
    throw new Refusal(SqlState.UNDEFINED_TABLE, "'" + text + "' is not the name of anything");
  }

  public static Catalog.Sequence sequence(Catalog catalog, String name) {
    return catalog
        .sequence(name)
        .orElseThrow(
            () ->
                catalog.relation(name).isPresent()
                    ? new Refusal(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a sequence")
                    : new Refusal(
                        SqlState.UNDEFINED_TABLE, "Sequence \"" + name + "\" does not exist"));
  }

  /** The ordinal of a table's column. */
  public static int column(Catalog.Relation table, String name) {
    for (int ordinal = 0; ordinal < table.columns().size(); ordinal++) {
      if (table.columns().get(ordinal).name().equals(name)) {
        return ordinal;
      }
    }
    throw new Refusal(
        SqlState.UNDEFINED_COLUMN, "Table \"" + table.name() + "\" has no column \"" + name + "\"");
  }

  /** The ordinals of columns, none of which may be named twice. */
  public static List<Integer> columns(Catalog.Table table, List<String> names) {
    Set<Integer> ordinals = new LinkedHashSet<>();
    for (String name : names) {
      if (!ordinals.add(column(table, name))) {
        throw repeated(name);
      }
    }
    return List.copyOf(ordinals);
  }

  public static Refusal repeated(String column) {
    return new Refusal(SqlState.DUPLICATE_COLUMN, "Column \"" + column + "\" is named twice");
  }

  /** A name as SQL must spell it. */
  public static String quoted(String name) {
    return name.matches("[a-z_][a-z_0-9]*") && !Keywords.isReserved(name)
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Any text as a string constant. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public static Catalog.Relation relation(Catalog catalog, SqlIdentifier identifier) {
    String name = table(identifier);
    return catalog.relation(name).orElseGet(() -> lookUp(catalog, name));
  }

  public static Catalog.Table lookUp(Catalog catalog, String table) {
    if (table.startsWith(VIEW_SOURCES)) {
      return catalog.table(Integer.parseInt(table.substring(table.lastIndexOf('.') + 1)));
    }
    return catalog
        .table(table)
        .orElseThrow(
            () ->
                catalog.view(table).isPresent() || table.startsWith(INFORMATION_SCHEMA + ".")
                    ? Refusal.unsupported("Writing or locking the view \"" + table + "\"")
                    : new Refusal(
                        SqlState.UNDEFINED_TABLE, "Table \"" + table + "\" does not exist"));
  }
}
