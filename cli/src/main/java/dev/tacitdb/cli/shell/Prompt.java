package dev.tacitdb.cli.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** The shell at a terminal. An error ends only the entry that it is in. */
public final class Prompt {
  private final Connection connection;
  private final Output output;
  private final Shell shell;
  private final LineReader reader;

  /** With no file, the history ends with the session. */
  public Prompt(Connection connection, Output output, Terminal terminal, @Nullable Path history)
      throws IOException {
    this.connection = connection;
    this.output = output;
    shell = new Shell(connection, output);
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new EntryParser())
            .completer(new Completion(connection))
            .history(new PrivateHistory())
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "    -> ")
            // Otherwise the editor would take ! and \ in a statement for its own.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .build();
    if (history != null) {
      reader.setVariable(LineReader.HISTORY_FILE, PrivateHistory.prepare(history));
    }
    terminal.handle(Terminal.Signal.INT, signal -> cancel());
  }

  /** Until the user quits, or the connection is lost. */
  public void run() throws IOException, SQLException {
    output.line("End a statement with a semicolon. \\? lists the commands, and \\q quits.");
    while (!shell.hasQuit()) {
      try {
        shell.runText(read());
      } catch (IOException | SQLException failure) {
        if (connection.isClosed()) {
          throw failure;
        }
        output.progress.note(ScriptFailure.describe(failure));
      }
    }
  }

  private String read() {
    try {
      String entry = reader.readLine("tacit> ");
      if (EntryParser.HELP.matcher(entry).matches()) {
        return "\\?";
      }
      return EntryParser.QUIT.matcher(entry).matches() ? "\\q" : entry;
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return "\\q";
    }
  }

  private void cancel() {
    try {
      shell.cancel();
    } catch (SQLException e) {
      output.progress.note(ScriptFailure.describe(e));
    }
  }
}
