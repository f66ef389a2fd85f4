package dev.tacitdb.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.CommandsTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The dumps are as pg_dump wrote them. See source.sql beside them. */
class DumpTest extends CommandsTest {
  private static final Path DUMPS = Path.of("src/test/resources/dump");

  @Test
  void aDumpLoadsUnchangedAndACleanOneReplacesIt() throws Exception {
    tacit(0, "shell", "-f", DUMPS.resolve("inserts.sql").toString());
    assertIsTheSource();
    tacit(0, "shell", "-1", "-f", DUMPS.resolve("column-inserts.sql").toString());
    assertIsTheSource();
  }

  private void assertIsTheSource() throws Exception {
    StringBuilder answers = new StringBuilder();
    for (String statement : Files.readAllLines(DUMPS.resolve("checks.sql"))) {
      try {
        rows(statement).forEach(row -> answers.append(row).append('\n'));
      } catch (SQLException refusal) {
        answers.append("ERROR:  ").append(refusal.getSQLState()).append('\n');
      }
    }
    assertThat(answers.toString()).isEqualTo(Files.readString(DUMPS.resolve("answers.txt")));
  }
}
