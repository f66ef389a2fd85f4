package dev.tacitdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.shell.Output;
import dev.tacitdb.cli.shell.Prompt;
import dev.tacitdb.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "shell",
    description = "Run SQL at a prompt, or from arguments, files or standard input.",
    footer = "%nA script stops at its first error, names the line, and exits with 1.",
    sortOptions = false,
    abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ShellCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl database;

  @ArgGroup(multiplicity = "0..*")
  List<Source> sources = new ArrayList<>();

  @Option(
      names = {"-1", "--single-transaction"},
      description = "Keep all of the scripts' changes, or none.")
  boolean singleTransaction;

  @Option(names = "--csv", description = "Print results as export does, and not as tables.")
  boolean csv;

  @Option(names = "--timing", description = "Show how long each statement takes.")
  boolean timing;

  @Option(names = "--no-history", description = "Keep nothing in ~/.tacit/history.")
  boolean noHistory;

  static final class Source {
    @Option(
        names = {"-c", "--command"},
        paramLabel = "SQL",
        description = "Run these statements. May be repeated, and mixed with -f.")
    @Nullable String text;

    @Option(
        names = {"-f", "--file"},
        paramLabel = "FILE",
        description = "Run this script, which is in UTF-8. A dash is standard input.")
    Path file = Path.of("-");
  }

  @Override
  public Integer call() throws IOException, SQLException {
    boolean atPrompt = sources.isEmpty() && Progress.isTerminal();
    if (atPrompt && singleTransaction) {
      throw new ParameterException(spec.commandLine(), "--single-transaction needs a script");
    }
    try (Connection connection = database.connect();
        var progress = new Progress(spec.commandLine().getErr())) {
      var output = new Output(spec.commandLine().getOut(), progress, csv, timing);
      if (atPrompt) {
        prompt(connection, output);
      } else {
        scripts(connection, new Shell(connection, output));
      }
    }
    return CommandLine.ExitCode.OK;
  }

  private void prompt(Connection connection, Output output) throws IOException, SQLException {
    Path history = Path.of(System.getProperty("user.home"), ".tacit", "history");
    try (Terminal terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build()) {
      new Prompt(connection, output, terminal, noHistory ? null : history).run();
    }
  }

  private void scripts(Connection connection, Shell shell) throws IOException, SQLException {
    connection.setAutoCommit(!singleTransaction);
    for (Source source : sources.isEmpty() ? List.of(new Source()) : sources) {
      if (source.text != null) {
        shell.runText(source.text);
      } else {
        shell.runFile(source.file);
      }
    }
    if (singleTransaction) {
      connection.commit();
    }
  }
}
