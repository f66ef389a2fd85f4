package dev.tacitdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.CommandsTest;
import dev.tacitdb.cli.console.Progress;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;

class PromptTest extends CommandsTest {
  @Test
  void anEntryRunsAtItsSemicolonAndAnErrorEndsOnlyThatEntry() throws Exception {
    assertThat(type("SELECT wrong;\nSELECT 'a;\nb\\!' ||\n'c';\nquit\nSELECT 'too late';\n"))
        .contains("ERROR 42703", " a;\\nb\\!c\n")
        .doesNotContain("too late");
  }

  @Test
  void tabCompletesKeywordsTablesAndColumns() throws Exception {
    sql(
        "CREATE TABLE patient (diagnosis TEXT, patience INT); INSERT INTO patient VALUES ('flu', 1)");
    assertThat(type("SELE\tdiag\tFROM pat\t;\n")).contains(" flu\n");
  }

  @Test
  void theHistoryIsPrivateAndHoldsNoPassword() throws Exception {
    type("SELECT 41;\nCREATE USER ann\nPASWORD 'hunter2';\nSELECT 42 AS password, 'hunter2';\n");
    assertThat(history()).content().contains("SELECT 41;").doesNotContain("hunter2");
    assertThat(Files.getPosixFilePermissions(history()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    String previousEntry = "\u0010";
    assertThat(type(previousEntry + "\n")).contains(" 41\n");
  }

  private Path history() {
    return folder.resolve("home/history");
  }

  private String type(String keys) throws Exception {
    var printed = new StringWriter();
    var out = new PrintWriter(printed);
    var keyboard = new ByteArrayInputStream(keys.getBytes(UTF_8));
    try (var terminal =
            new DumbTerminal("test", "ansi", keyboard, OutputStream.nullOutputStream(), UTF_8);
        var progress = new Progress(out)) {
      new Prompt(connection, new Output(out, progress, false, false), terminal, history()).run();
    }
    return printed.toString();
  }
}
