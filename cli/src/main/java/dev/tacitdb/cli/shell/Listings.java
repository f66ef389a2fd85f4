package dev.tacitdb.cli.shell;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.cli.console.TableName;
import dev.tacitdb.cli.console.TextTable;
import dev.tacitdb.jdbc.TacitConnection;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What \d and its kin print. */
record Listings(Connection connection, Output output) {
  enum Kind {
    TABLE,
    VIEW,
    SEQUENCE
  }

  private record Entry(int id, String name, Kind kind) {}

  void list(String pattern, Set<Kind> kinds) throws SQLException {
    Catalog catalog = catalog();
    Pattern names = glob(pattern);
    var listing = new TextTable(output.out, List.of("name", "kind", "comment"));
    Stream.of(
            catalog.tables().stream().map(t -> new Entry(t.id(), t.name(), Kind.TABLE)),
            catalog.views().stream().map(v -> new Entry(v.id(), v.name(), Kind.VIEW)),
            catalog.sequences().stream().map(s -> new Entry(s.id(), s.name(), Kind.SEQUENCE)))
        .flatMap(entries -> entries)
        .filter(entry -> kinds.contains(entry.kind()) && names.matcher(entry.name()).matches())
        .sorted(Comparator.comparing(Entry::name))
        .forEach(
            entry ->
                listing.add(
                    Names.quoted(entry.name()),
                    entry.kind().name().toLowerCase(Locale.ROOT),
                    catalog.note(entry.id()).text(Note.Topic.COMMENT).orElse(null)));
    listing.flush();
  }

  void indexes(String pattern) throws SQLException {
    Pattern names = glob(pattern);
    var listing = new TextTable(output.out, List.of("name", "table", "definition"));
    for (Catalog.Table table : catalog().tables()) {
      for (Catalog.Index index : table.allIndexes()) {
        if (names.matcher(index.name()).matches()) {
          listing.add(
              Names.quoted(index.name()), Names.quoted(table.name()), Description.of(index, table));
        }
      }
    }
    listing.flush();
  }

  void describe(String argument) throws SQLException {
    if (argument.isEmpty() || argument.matches("[^\"]*[*?].*")) {
      list(argument, Set.of(Kind.values()));
      return;
    }
    String name = TableName.of(argument);
    Catalog catalog = catalog();
    Catalog.Relation relation =
        catalog
            .relation(name)
            .orElseThrow(
                () ->
                    SqlState.UNDEFINED_TABLE.exception(
                        "There is no table or view \"" + name + "\". \\d lists them"));
    new Description(catalog, output).print(relation);
  }

  private Catalog catalog() throws SQLException {
    return connection.unwrap(TacitConnection.class).catalog();
  }

  private static Pattern glob(String pattern) {
    String regex =
        TableName.of(pattern)
            .codePoints()
            .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
            .collect(joining());
    return Pattern.compile(
        regex.isEmpty() ? ".*" : regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }
}
