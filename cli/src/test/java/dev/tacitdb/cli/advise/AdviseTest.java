package dev.tacitdb.cli.advise;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.CommandsTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AdviseTest extends CommandsTest {
  private static final String BY_MAIL =
      "SELECT id FROM person WHERE mail = 'Person77@example.com';\n";
  private static final String BY_NOTE =
      "SELECT count(*) FROM person WHERE note LIKE '%it''s 7%';\n";

  @Test
  void aSelectiveLookupGetsAnIndexIfItFits() throws Exception {
    people("person", 100_000, "");

    assertThat(ddl(advise(BY_MAIL, "--space", "2"))).isEmpty();
    String split =
        """
        WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3)
        SELECT string_agg(note || i || s, ',' ORDER BY s) FROM person, n, generate_series(1, 3) s
        WHERE mail = 'Person7@example.com' AND note ~ 'A'
        """;
    assertThat(ddl(advise(split, "--space=20"))).containsExactly("CREATE INDEX ON person (mail);");
    Printed advice =
        advise(BY_MAIL + "SELECT id FROM person WHERE kind = 1", "--space=20", "--apply");

    assertThat(ddl(advice)).containsExactly("CREATE INDEX ON person (mail);");
    assertThat(advice.out())
        .containsPattern("-- Gain: .* ms \\(.*%\\)\\. Space: \\+.* MiB\\. Leakage: none");
    assertThat(rows("EXPLAIN " + BY_MAIL).toString()).contains("Range of person by (mail)");
    assertThat(ddl(advise(BY_MAIL, "--space", "20"))).noneMatch(line -> line.startsWith("CREATE"));
  }

  @Test
  void anExpressionWithConstantsIsStoredOnlyIfAllowedAndIfTheyNeverChange() throws Exception {
    people("person", 100_000, "");
    List<String> answer = rows(BY_NOTE);
    String allow = "--allow=person.note=constants";

    assertThat(ddl(advise(BY_NOTE, "--space=2"))).isEmpty();
    assertThat(ddl(advise(BY_NOTE, "--space=2", "--allow=person.mail=constants"))).isEmpty();
    assertThat(ddl(advise(BY_NOTE + BY_NOTE.replace('7', '8'), "--space=2", allow))).isEmpty();
    assertThat(ddl(advise(BY_NOTE + "SELECT * FROM person", "--space=2", allow))).isEmpty();
    Printed advice = advise(BY_NOTE, "--space=2", allow, "--apply");

    assertThat(advice.out()).contains("AS ((note LIKE '%it''s 7%')) STORED", "has these constants");
    assertThat(rows("EXPLAIN " + BY_NOTE).toString()).contains("Filter: precomputed_1");
    assertThat(rows(BY_NOTE)).isEqualTo(answer).isNotEqualTo(List.of("0"));
  }

  @Test
  void anExpressionThatIsLookedUpGetsAColumnAndAnIndexAndOneThatCanFailNeither() throws Exception {
    people("person", 100_000, "");
    String workload =
        "SELECT id FROM person WHERE lower(mail) = ?; SELECT sum(100 / kind) FROM person WHERE kind > 0";

    assertThat(ddl(advise(workload, "--space=20")))
        .containsExactly(
            "ALTER TABLE person ADD COLUMN precomputed_1 text NOT NULL GENERATED ALWAYS AS (lower(mail)) STORED;",
            "CREATE INDEX ON person (precomputed_1);");
  }

  @Test
  void anEncryptedColumnShowsNoMoreThanIsAllowed() throws Exception {
    people("person", 100_000, "WITH (protection = 'encrypted')");

    assertThat(ddl(advise(BY_MAIL, "--space=3"))).isEmpty();
    assertThat(ddl(advise(BY_MAIL, "--space=3", "--allow=person.mail=ED5")))
        .singleElement()
        .asString()
        .matches("ALTER TABLE person ALTER COLUMN mail SET ENCODING (ED5\\(10\\)|ED8);");
    assertThat(ddl(advise(BY_MAIL, "--space=3", "--allow=*.mail=ED1")))
        .containsExactly("CREATE INDEX ON person (mail);");
    String bySuffix = "SELECT id FROM person WHERE reverse(mail) = ?";
    assertThat(ddl(advise(bySuffix, "--space=3", "--allow=*.mail=ED1")))
        .as("the order of a column does not show that of its reverse")
        .noneMatch(line -> line.startsWith("CREATE INDEX"));
  }

  @Test
  void anEncodingMakesRoom() throws Exception {
    people("person", 20_000, "WITH (protection = 'encrypted')");

    assertThat(tacit(1, "advise", "--workload", file(BY_MAIL), "--space=0.7").err())
        .contains("No layout fits");
    assertThat(ddl(advise(BY_MAIL, "--space=0.7", "--allow=*=ED3")))
        .as("of those that fit, the one that hides most")
        .containsExactly("ALTER TABLE person ALTER COLUMN note SET ENCODING ED6(10);");
  }

  /**
   * The small table's index gains the most for each byte, and leaves no room for the large one's.
   */
  @Test
  void theSolverBeatsAGreedyChoice() throws Exception {
    people("person", 300_000, "");
    people("few", 200_000, "");
    String workload = BY_MAIL.repeat(10) + BY_MAIL.replace("person", "few").repeat(16);

    Printed solved = advise(workload, "--space=7.5");
    Printed greedy = advise(workload, "--space=7.5", "--greedy");

    assertThat(ddl(solved)).containsExactly("CREATE INDEX ON person (mail);");
    assertThat(ddl(greedy)).containsExactly("CREATE INDEX ON few (mail);");
    assertThat(advisedMillis(solved)).isLessThan(advisedMillis(greedy));
  }

  @Test
  void aLinearTableGetsTheStorageThatItsKeyOrANewIndexNeeds() throws Exception {
    people("person", 200_000, "WITH (storage = 'linear')");
    String indexed = "ALTER TABLE person SET (storage = 'indexed');";

    assertThat(ddl(advise("SELECT note FROM person WHERE id = ?", "--space=20")))
        .containsExactly(indexed);
    assertThat(ddl(advise(BY_MAIL, "--space=20")))
        .containsExactly(indexed, "CREATE INDEX ON person (mail);");
  }

  @Test
  void whatGainsNothingIsNotProposed() throws Exception {
    people("person", 1000, "WITH (protection = 'encrypted')");
    sql("CREATE TABLE tiny (id INT PRIMARY KEY, n INT UNIQUE); INSERT INTO tiny VALUES (1, 1)");
    String workload = "SELECT max(note) FROM person; SELECT sum(n) FROM tiny";

    assertThat(ddl(advise(workload, "--space=3", "--allow=*=ED1"))).isEmpty();
  }

  @Test
  void aQuestionMarkMayFillAColumnThatRefusesNull() throws Exception {
    sql(
        """
        CREATE TABLE "a.""b" (id UUID PRIMARY KEY, d DATE NOT NULL, z TIMESTAMPTZ NOT NULL,
          t TIME NOT NULL, i INTERVAL NOT NULL, b BYTEA NOT NULL, c CHAR NOT NULL,
          y BOOLEAN NOT NULL, n NUMERIC(3,3) NOT NULL, f REAL NOT NULL)
        """);
    String insert = "INSERT INTO \"a.\"\"b\" VALUES (?, ?::date, ?, ?, ?, ?, ?, ?, ?, ?)";

    Printed advice =
        advise(
            insert + ";" + insert + " ON CONFLICT DO NOTHING",
            "--space=2",
            "--allow=\"a.\"\"b\".c=constants");

    assertThat(advice.out()).contains("Expected time of 2 statements");
  }

  @Test
  void everyStatementThatCannotBePlannedIsNamedWithItsLine() throws Exception {
    people("person", 10, "");
    String workload =
        file(
            """
            \uFEFFBEGIN;\r
            CREATE VIEW v AS SELECT id FROM person;\r
            SELECT * FROM v;\r
            -- A comment\r
            SELEC 1;\r
            SELECT nothing\r
              FROM person;
            """);

    Printed printed = tacit(1, "advise", "--workload", workload, "--space=2", "--apply");

    assertThat(printed.err())
        .contains("line 5: ERROR 42601", "line 6: ERROR 42703", "2 statements");
    assertThat(printed.out()).isEmpty();
  }

  @Test
  void aNoBreakSpaceIsNamed() throws Exception {
    String pasted = file("SELECT\u00a0count(*) FROM person");
    assertThat(tacit(1, "advise", "--workload", pasted, "--space=2").err())
        .contains("line 1: ERROR 42601", "no-break space");
  }

  @Test
  void badArgumentsAreNamed() throws Exception {
    people("person", 10, "");
    Path wide = Files.writeString(folder.resolve("wide.sql"), BY_MAIL, UTF_16);
    String workload = "--workload=" + file(BY_MAIL);

    assertThat(tacit(2, "advise", workload, "--space=0").err()).contains("above zero");
    assertThat(tacit(2, "advise", workload, "--space=2", "--allow=mail").err())
        .contains("must be like");
    assertThat(tacit(1, "advise", workload, "--space=2", "--allow=person.male=ED1").err())
        .contains("names no column: person.male");
    assertThat(tacit(1, "advise", "--workload=" + wide, "--space=2").err()).contains("UTF-8");
    assertThat(tacit(1, "advise", "--workload=" + file("COMMIT"), "--space=2").err())
        .contains("no query or write");
  }

  private void people(String table, int rows, String options) throws SQLException {
    sql(
        """
        CREATE TABLE %1$s (id INT PRIMARY KEY, mail TEXT NOT NULL, kind INT, note TEXT) %3$s;
        INSERT INTO %1$s SELECT n, 'Person' || n || '@example.com', n %% 3,
          'A note that is longer than most: it''s ' || n %% 10 FROM generate_series(1, %2$d) AS s (n)
        """
            .formatted(table, rows, options));
  }

  private Printed advise(String workload, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--workload", file(workload)));
    arguments.addAll(List.of(options));
    return tacit(0, "advise", arguments.toArray(String[]::new));
  }

  private static List<String> ddl(Printed advice) {
    return advice.out().lines().filter(line -> !line.isEmpty() && !line.startsWith("--")).toList();
  }

  private static double advisedMillis(Printed advice) {
    Matcher figure = Pattern.compile("([\\d.]+) ms as advised").matcher(advice.out());
    assertThat(figure.find()).isTrue();
    return Double.parseDouble(figure.group(1));
  }
}
