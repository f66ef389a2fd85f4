package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static dev.tacitdb.it.Sql.rows;
import static dev.tacitdb.it.Sql.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.backup.Backups;
import dev.tacitdb.driver.url.ConnectionUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Opens what release 0.1.0 stored, which {@code released/write} made. Every later version must
 * pass, with the same zip and the same expected values.
 */
class ReleasedFilesTest {
  private static final String FULL_ROW =
      "|t|-32768|-9223372036854775807|-1234567.89|12345678901234.5678"
          + "|-1234567890123456789012345678.0123456789|-1.5|2.25e+100|a  |é€"
          + "|a text that is longer than thirty-two bytes|0001-01-01|2024-02-29 13:45:30.123456"
          + "|2024-02-29 11:45:30.125+00|23:59:59.999999|1 year 2 mons -3 days +04:05:06.5"
          + "|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|\\x00ff10";

  @TempDir Path home;

  private Folders folders;

  @BeforeEach
  void unpack() throws IOException {
    folders = new Folders(home);
    try (var zip = new ZipInputStream(getClass().getResourceAsStream("/released/0.1.0.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path path = home.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(path);
        } else {
          Files.copy(zip, path);
          Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
        }
      }
    }
  }

  @Test
  void theDatabaseOpensWholeAndTakesWrites() throws Exception {
    backups().verifyDatabase();
    try (Connection owner = open("data")) {
      readTypes(owner);
      readTables(owner);
      readDictionaries(owner);
      readSchema(owner);
      breakConstraints(owner);
      computeFormulas(owner);
      logIn();
      write(owner);
    }
    try (Connection padded = DriverManager.getConnection(ownerUrl("data") + "&mode=padded")) {
      fillToCapacity(padded);
    }
    try (Connection owner = open("data")) {
      readWrites(owner);
      run(owner, "VACUUM every_type", "VACUUM coded", "VACUUM score");
    }
    try (Connection owner = open("data")) {
      readTypes(owner);
      readDictionaries(owner);
      readWrites(owner);
    }
  }

  @Test
  void theBackupRestoresWhole() throws Exception {
    backups().restore(home.resolve("backup"), home.resolve("restored"));

    try (Connection owner = open("restored");
        Connection ann = user("restored", "user=ann&password=her%20pass%20phrase")) {
      assertThat(rows(ann, "SELECT * FROM team ORDER BY id"))
          .containsExactly("1|Ajax|ajax", "2|Benfica|benfica", "3|Celtic|celtic");
      assertThat(rows(owner, "SELECT * FROM score ORDER BY id"))
          .containsExactly("100|1|1.0", "110|2|12.0", "120|3|3.0");
      assertThat(
              rows(owner.getMetaData().getTables(null, null, "%", null), "TABLE_NAME", "REMARKS"))
          .containsExactly("score|null", "scratch|null", "team|Who plays", "totals|null");
      assertFails("23514", () -> run(owner, "UPDATE score SET points = 100"));
      run(owner, "INSERT INTO score (team) VALUES (3)");
      assertThat(rows(owner, "SELECT * FROM totals ORDER BY who"))
          .containsExactly("Benfica|12.0", "Celtic|5.5");
    }
    assertFails("08004", () -> open("data")).hasMessageContaining("last restored");
  }

  @Test
  void theTrustFileRefusesAnOlderFolderAndAnotherDatabase() throws Exception {
    assertFails("08004", () -> open("older")).hasMessageContaining("rolled back");
    assertFails("08004", () -> open("by-key-store")).hasMessageContaining("another database");

    assertThat(folders.rows(folders.url("older", "fresh"), "SELECT count(*) FROM scratch"))
        .containsExactly("0");
  }

  @Test
  void aPassphraseAndAKeyStoreStillGiveTheirKeys() throws Exception {
    String passphrase = url("by-passphrase", "1", "passphrase=five+words+and+%C3%A9+more");
    assertThat(folders.rows(passphrase, "SELECT count(*), sum(n), max(n) FROM paged"))
        .containsExactly("8200|33624100|8200");

    String store = "keyStorePassword=released&keyStore=" + home.resolve("owner.p12");
    assertThat(folders.rows(url("by-key-store", "2", store), "SELECT words FROM kept"))
        .containsExactly("in a key store");
  }

  @ParameterizedTest
  @CsvSource({
    "data/root-, (?s)(?<=^TACITDB\\n).+, ccccccccc",
    "backup, (?s)(?<=^TACITBAK).+, ccccccccc",
    "owner.key, v=1, v=99",
    "trust, v=1, v=99"
  })
  void aLaterFormatIsRefusedAndNothingChanges(String name, String version, String later)
      throws Exception {
    for (var file : contents().entrySet()) {
      if (file.getKey().startsWith(name)) {
        String changed = file.getValue().replaceAll(version, later);
        Files.writeString(home.resolve(file.getKey()), changed, ISO_8859_1);
      }
    }
    Map<String, String> before = contents();

    if (!name.equals("backup")) {
      assertFails("0A000", () -> folders.connect("data", "trust")).hasMessageContaining("format");
    }
    if (!name.startsWith("data")) {
      assertFails("0A000", () -> backups().restore(home.resolve("backup"), home.resolve("new")))
          .hasMessageContaining("format");
    }
    assertThat(contents()).isEqualTo(before);
  }

  /** Rows 1 and 2 are in the base, and the others in the log. */
  private static void readTypes(Connection owner) throws SQLException {
    run(owner, "SET TIME ZONE 'UTC'");
    assertThat(rows(owner, "SELECT * FROM every_type ORDER BY id"))
        .containsExactly(
            "1" + FULL_ROW,
            "2" + "|null".repeat(18),
            "3" + FULL_ROW,
            "4|f|32767|9223372036854775807|0.01|-0.0001|0.0000000001|NaN|-Infinity|xyz||"
                + "|9999-12-31|1969-12-31 23:59:59|1970-01-01 00:00:00+00|00:00:00|-1 days"
                + "|ffffffff-ffff-ffff-ffff-ffffffffffff|\\x");
  }

  private static void readTables(Connection owner) throws SQLException {
    assertThat(rows(owner, "SELECT * FROM team ORDER BY id"))
        .containsExactly("1|Ajax|ajax", "2|Benfica|benfica", "4|Dynamo|dynamo");
    assertThat(rows(owner, "SELECT * FROM score ORDER BY id"))
        .containsExactly("100|1|1.0", "110|2|20.0", "130|4|2.5");
    assertThat(rows(owner, "SELECT * FROM no_key")).containsExactly("twice", "twice");
    assertThat(rows(owner, "SELECT * FROM latest")).containsExactly("1|null");
    assertThat(rows(owner, "SELECT who, total FROM totals ORDER BY who"))
        .containsExactly("Benfica|20.0", "Dynamo|2.5");
    run(owner, "REINDEX TABLE team");
    assertThat(rows(owner, "SELECT id FROM team WHERE name = 'Dynamo'")).containsExactly("4");
    assertFails("42P01", () -> rows(owner, "SELECT * FROM scratch"));
    assertFails("42501", () -> rows(owner, "SELECT * FROM bounded"));
  }

  private static void readDictionaries(Connection owner) throws SQLException {
    assertThat(rows(owner, "SELECT * FROM coded ORDER BY id"))
        .containsExactly(
            "1|one|30|30|30|30|c|30|30|30|30",
            "2|two|10|10|10|10|a|10|10|10|10",
            "4" + "|null".repeat(10),
            "5|five|20|20|20|20|b|20|20|20|20",
            "6|three|30|30|30|30|c|30|30|30|30");
    for (int kind = 1; kind <= 9; kind++) {
      String search = "e" + kind + (kind == 5 ? " BETWEEN 'b' AND 'd'" : " BETWEEN 15 AND 35");
      assertThat(rows(owner, "SELECT id FROM coded WHERE " + search))
          .as(search)
          .containsExactlyInAnyOrder("1", "5", "6");
    }
    assertThat(rows(owner, "EXPLAIN SELECT id FROM coded WHERE e5 = 'c'"))
        .anyMatch(line -> line.contains("ED5"));
  }

  private static void readSchema(Connection owner) throws SQLException {
    var schema = owner.getMetaData();
    assertThat(rows(schema.getTables(null, null, "t%", null), "TABLE_NAME", "REMARKS"))
        .containsExactly("team|Who plays", "totals|All but one");
    assertThat(rows(schema.getColumns(null, null, "team", "name"), "REMARKS"))
        .containsExactly("As it is spelled");
    assertThat(
            rows(
                schema.getIndexInfo(null, null, "score", false, false),
                "INDEX_NAME",
                "COLUMN_NAME"))
        .containsExactly("score_pkey|id", "score_by_team|team", "score_by_team|points");
    assertThat(
            rows(
                owner,
                "SELECT check_clause FROM information_schema.check_constraints"
                    + " WHERE constraint_name = 'sane'"))
        .singleElement()
        .asString()
        .contains("points BETWEEN 0 AND 99");
  }

  private static void breakConstraints(Connection owner) {
    Map.of(
            "INSERT INTO team (id, name) VALUES (1, 'Everton')", "23505",
            "UPDATE team SET name = 'Ajax'", "23505",
            "UPDATE team SET name = NULL", "23502",
            "UPDATE team SET folded = 'x'", "428C9",
            "UPDATE score SET team = 3", "23503",
            "UPDATE score SET points = 100", "23514",
            "UPDATE every_type SET v = 'longer'", "22001",
            "INSERT INTO latest VALUES (0)", "23514",
            "INSERT INTO latest VALUES (1)", "23505",
            "DROP TABLE score", "2BP01")
        .forEach((statement, state) -> assertFails(state, () -> run(owner, statement)));
  }

  private static void computeFormulas(Connection owner) throws SQLException {
    run(owner, "INSERT INTO formulas (at, buckets) VALUES ('2024-08-15 12:00+00', 3)");
    assertThat(rows(owner, "SELECT paris, week, quarter FROM formulas"))
        .containsExactly("2024-08-15 14:00:00|2024-08-12 00:00:00|2024-07-01 00:00:00");
    assertFails("2201G", () -> run(owner, "UPDATE formulas SET buckets = 0"));
  }

  private void logIn() throws SQLException {
    try (Connection ann = user("data", "user=ann&password=her%20pass%20phrase")) {
      assertThat(rows(ann, "SELECT count(*) FROM team, latest")).containsExactly("3");
      assertFails("42501", () -> rows(ann, "SELECT * FROM no_key"));
      run(ann, "INSERT INTO no_key VALUES ('by ann')");
      assertThat(rows(ann, "SELECT nextval('ticket')")).containsExactly("1");
      assertThat(rows(ann, "SELECT nextval('ticket')")).containsExactly("9");
    }
    assertFails("28P01", () -> user("data", "user=ann&password=his%20pass%20phrase"));
    assertFails(
            "42501",
            () ->
                folders.rows(
                    url("data", "trust", "user=bob&password=his%20pass%20phrase"),
                    "SELECT a FROM latest"))
        .hasMessageContaining("padded");
  }

  private static void write(Connection owner) throws SQLException {
    run(
        owner,
        "INSERT INTO team (name) VALUES ('Everton')",
        "INSERT INTO score (team) SELECT id FROM team WHERE name = 'Everton'",
        "DELETE FROM team WHERE id = 1",
        "UPDATE team SET id = 20 WHERE id = 2",
        "INSERT INTO latest (a) VALUES (2)");
  }

  private static void readWrites(Connection owner) throws SQLException {
    assertThat(rows(owner, "SELECT * FROM team ORDER BY id"))
        .containsExactly("4|Dynamo|dynamo", "5|Everton|everton", "20|Benfica|benfica");
    assertThat(rows(owner, "SELECT * FROM score ORDER BY id"))
        .containsExactly("110|null|20.0", "130|4|2.5", "140|5|2.5");
    assertThat(rows(owner, "SELECT * FROM no_key"))
        .containsExactlyInAnyOrder("twice", "twice", "by ann");
    assertThat(rows(owner, "SELECT a FROM latest WHERE seen IS NOT NULL")).containsExactly("2");
  }

  private static void fillToCapacity(Connection padded) throws SQLException {
    run(padded, "INSERT INTO bounded VALUES (3, 3)");
    assertFails("54000", () -> run(padded, "INSERT INTO bounded VALUES (4, 4)"));
    assertThat(rows(padded, "SELECT * FROM bounded ORDER BY b, a"))
        .containsExactly("2|1", "1|2", "3|3");
  }

  /** Each file's bytes, by its path under the home. */
  private Map<String, String> contents() throws IOException {
    var contents = new TreeMap<String, String>();
    try (Stream<Path> paths = Files.walk(home)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(home.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return contents;
  }

  private Connection open(String folder) throws SQLException {
    return DriverManager.getConnection(ownerUrl(folder));
  }

  private Connection user(String folder, String credentials) throws SQLException {
    return DriverManager.getConnection(url(folder, "trust", credentials));
  }

  private Backups backups() throws SQLException {
    return new Backups(ConnectionUrl.parse(ownerUrl("data"), new Properties()));
  }

  private String ownerUrl(String folder) {
    return folders.url(folder, "trust");
  }

  private String url(String folder, String trust, String credentials) {
    return "jdbc:tacit:file:%s?trustFile=%s&%s"
        .formatted(home.resolve(folder), home.resolve(trust), credentials);
  }
}
