package dev.tacitdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on a database in memory that is new for each test. */
public abstract class CommandsTest {
  @TempDir protected Path folder;

  protected String url = "jdbc:tacit:mem:" + UUID.randomUUID();
  protected Connection connection;

  /** What a command printed. */
  protected record Printed(String out, String err) {}

  @BeforeEach
  final void connect() throws SQLException {
    connection = DriverManager.getConnection(url);
  }

  @AfterEach
  final void disconnect() throws SQLException {
    connection.close();
  }

  /** The URL goes after the command's name. */
  protected final Printed tacit(int exitCode, String command, String... arguments) {
    var all = new ArrayList<>(List.of(command, url));
    all.addAll(List.of(arguments));
    var out = new StringWriter();
    var err = new StringWriter();
    int actual = Main.run(new PrintWriter(out), new PrintWriter(err), all.toArray(String[]::new));
    assertThat(actual).as(err.toString()).isEqualTo(exitCode);
    return new Printed(out.toString(), err.toString());
  }

  protected final String file(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "input", ".txt"), content).toString();
  }

  protected final void sql(String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  /** Each row as the text of its columns, joined by bars. */
  protected final List<String> rows(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      var rows = new ArrayList<String>();
      while (result.next()) {
        var row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }
}
