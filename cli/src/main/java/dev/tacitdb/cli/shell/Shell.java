package dev.tacitdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.cli.files.TextFile;
import dev.tacitdb.planner.syntax.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs statements and backslash commands on one connection, up to the first that fails. */
public final class Shell {
  private static final int FETCH_ROWS = 10_000;
  private static final int MAX_NESTED_FILES = 16;

  private final Connection connection;
  private final Output output;
  private final BackslashCommands commands;
  private final Interruption interruption = new Interruption();
  private int openFiles;

  public Shell(Connection connection, Output output) {
    this.connection = connection;
    this.output = output;
    commands = new BackslashCommands(this, new Listings(connection, output), output);
  }

  /** Whether it has met \q. */
  public boolean hasQuit() {
    return commands.hasQuit();
  }

  /** What was typed at the prompt or given as an argument. */
  public void runText(String text) throws IOException, SQLException {
    interruption.reset();
    var script = new Script(new StringReader(text));
    for (Script.Piece piece; !hasQuit() && (piece = script.next()) != null; ) {
      try {
        run(piece.text(), true);
      } catch (SQLException e) {
        if (piece.line() > 1) {
          throw new ScriptFailure("line " + piece.line(), e);
        }
        throw new IOException(ScriptFailure.describe(e), e);
      }
    }
  }

  public void runFile(Path file) throws IOException {
    if (openFiles == MAX_NESTED_FILES) {
      throw new IOException("Files include each other over " + MAX_NESTED_FILES + " deep");
    }
    String name = TextFile.isStandard(file) ? "stdin" : file.toString();
    openFiles++;
    try (InputStream bytes = TextFile.bytes(file)) {
      output.progress.begin("Running " + name, "line", 0);
      var inserts = new InsertRun(connection, interruption, name);
      Reader text = TextFile.read(bytes, UTF_8);
      runScript(
          new Script(Files.isRegularFile(file) ? text : new PausingReader(text, inserts)),
          inserts,
          name);
    } catch (CharacterCodingException e) {
      throw new IOException(name + " is not in UTF-8. Convert it", e);
    } finally {
      openFiles--;
      output.progress.pause();
    }
  }

  /** From another thread: stops the statement that is running, and those that would follow it. */
  void cancel() throws SQLException {
    interruption.cancel();
  }

  private void runScript(Script script, InsertRun inserts, String name) throws IOException {
    int line = 1;
    try {
      for (Script.Piece piece; !hasQuit() && (piece = script.next()) != null; ) {
        line = piece.line();
        interruption.check();
        if (output.timing || !inserts.offer(piece)) {
          inserts.flush();
          run(piece.text(), false);
        }
        output.progress.reach(line);
      }
    } catch (ScriptFailure located) {
      throw located;
    } catch (CharacterCodingException e) {
      inserts.flush();
      throw new IOException(name + " is not in UTF-8, somewhere after line " + line, e);
    } catch (IOException | SQLException e) {
      inserts.flush();
      throw new ScriptFailure(name + ":" + line, e);
    }
    inserts.flush();
  }

  private void run(String text, boolean typed) throws IOException, SQLException {
    interruption.check();
    if (text.startsWith("\\")) {
      commands.run(text);
      return;
    }
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.setFetchSize(FETCH_ROWS);
      interruption.execute(statement, text);
      output.show(statement, text, typed);
    }
    output.time(System.nanoTime() - start);
  }
}
