package dev.tacitdb.cli;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.console.TableName;
import dev.tacitdb.cli.csv.Delimiter;
import dev.tacitdb.cli.csv.Exporter;
import dev.tacitdb.cli.files.Draft;
import dev.tacitdb.cli.files.TextFile;
import dev.tacitdb.jdbc.TacitConnection;
import dev.tacitdb.planner.syntax.Names;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    description = "Write a table or a query's result as CSV, in UTF-8 and not encrypted.",
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ExportCommand implements Callable<Integer> {
  private static final int FETCH_ROWS = 10_000;
  private static final Pattern QUERY =
      Pattern.compile("(?i)\\s*(\\(|--|/\\*|(select|with|values|table)[\\s(*])");

  @Spec CommandSpec spec;

  @Mixin DatabaseUrl database;

  @Parameters(index = "1", paramLabel = "TABLE", description = "A table, a view or a whole query.")
  String source;

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "FILE",
      description = "It appears only once it is whole. Default: standard output.")
  Path file = Path.of("-");

  @Option(names = "--force", description = "Replace the file if it exists.")
  boolean force;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      converter = Delimiter.class,
      description = "A character, or tab. Default: a comma.")
  Character delimiter = ',';

  @Option(names = "--no-header", description = "Leave out the columns' names.")
  boolean noHeader;

  @Option(names = "--bom", description = "Begin with the mark by which Excel knows UTF-8.")
  boolean bom;

  @Option(
      names = "--raw",
      description = "Put no apostrophe before text that a spreadsheet would run as a formula.")
  boolean raw;

  @Override
  public Integer call() throws IOException, SQLException {
    PrintWriter out = spec.commandLine().getOut();
    if (!TextFile.isStandard(file)) {
      out.println("Exported " + Printable.count(toFile(), "row") + ".");
      return CommandLine.ExitCode.OK;
    }
    write(out, Progress.isTerminal());
    if (out.checkError()) {
      throw new IOException("The output cannot be written");
    }
    return CommandLine.ExitCode.OK;
  }

  private long toFile() throws IOException, SQLException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException(file + " is not a plain file. Name one, or none for standard output");
      }
      if (!force) {
        throw new IOException(file + " exists. Give --force to replace it");
      }
    }
    try (Draft draft = Draft.beside(file)) {
      long rows;
      try (Writer text = Files.newBufferedWriter(TextFile.makePrivate(draft.work()))) {
        rows = write(text, false);
      }
      if (force) {
        draft.replace(file);
      } else {
        draft.publishAs(file);
      }
      return rows;
    }
  }

  /** A table's generated columns are left out, as by PostgreSQL's COPY: none could be imported. */
  private String query(Connection connection) throws IOException, SQLException {
    if (QUERY.matcher(source).lookingAt()) {
      return source;
    }
    String name = TableName.of(source);
    String columns =
        connection.unwrap(TacitConnection.class).catalog().tables().stream()
            .filter(table -> table.name().equals(name))
            .flatMap(table -> table.writableColumns().stream())
            .map(Names::quoted)
            .collect(Collectors.joining(", "));
    return "SELECT " + (columns.isEmpty() ? "*" : columns) + " FROM " + Names.quoted(name);
  }

  /** On a terminal, the rows themselves show the progress. */
  private long write(Writer text, boolean visible) throws IOException, SQLException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement();
        var progress = new Progress(spec.commandLine().getErr())) {
      connection.setReadOnly(true);
      statement.setFetchSize(FETCH_ROWS);
      ResultSet result = statement.executeQuery(query(connection));
      progress.begin("Exporting", "row", 0);
      if (bom) {
        text.write(TextFile.BYTE_ORDER_MARK);
      }
      return new Exporter(delimiter, !noHeader, raw)
          .write(result, text, visible ? rows -> {} : progress::reach);
    }
  }
}
