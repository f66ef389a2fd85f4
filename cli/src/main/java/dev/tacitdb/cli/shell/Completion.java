package dev.tacitdb.cli.shell;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.planner.syntax.Names;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers commands, keywords, and the names of tables and columns. */
record Completion(Connection connection) implements Completer {
  private static final Pattern BEFORE_TABLE =
      Pattern.compile(
          "(?is).*(\\b(from|join|into|update|table|truncate|references)|\\\\d\\w?)\\s+");
  private static final Pattern KEYWORD = Pattern.compile("\\w+");
  private static final String KEYWORDS =
      """
      alter analyze begin between case column comment commit conflict constraint create cross
      default delete distinct drop else except exists explain filter foreign from grant group having
      ilike index inner insert intersect into join left like limit null offset order outer over
      partition primary recursive references returning revoke right rollback savepoint select
      sequence table then truncate union unique update user using vacuum values view when where with
      """;

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    words(line).forEach(word -> candidates.add(new Candidate(Printable.of(word))));
  }

  private Collection<String> words(ParsedLine line) {
    String word = line.word();
    if (word.startsWith("\\")) {
      return BackslashCommands.NAMES;
    }
    String before = line.line().substring(0, line.cursor() - line.wordCursor());
    boolean tablesOnly = BEFORE_TABLE.matcher(before).matches();
    Collection<String> words = names(tablesOnly);
    if (!tablesOnly) {
      boolean upper = !word.equals(word.toLowerCase(Locale.ROOT));
      KEYWORD
          .matcher(upper ? KEYWORDS.toUpperCase(Locale.ROOT) : KEYWORDS)
          .results()
          .forEach(keyword -> words.add(keyword.group()));
    }
    return words;
  }

  private Collection<String> names(boolean tablesOnly) {
    var names = new TreeSet<String>();
    try (ResultSet columns = connection.getMetaData().getColumns(null, Names.SCHEMA, "%", "%")) {
      while (columns.next()) {
        names.add(Names.quoted(columns.getString("TABLE_NAME")));
        if (!tablesOnly) {
          names.add(Names.quoted(columns.getString("COLUMN_NAME")));
        }
      }
      return names;
    } catch (SQLException reportedByTheNextStatement) {
      return names;
    }
  }
}
