package dev.tacitdb.cli.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.CommandsTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class ExportTest extends CommandsTest {
  @Test
  void anImportOfAnExportGivesTheSameRows() throws Exception {
    String columns =
        """
        (t TEXT, "=sum; x" CHAR(3), n NUMERIC(9,3), f FLOAT8, b BOOLEAN, d DATE, at TIMESTAMP,
         z TIMESTAMPTZ, clock TIME, i INTERVAL, u UUID, bytes BYTEA)""";
    sql("CREATE TABLE a " + columns + "; CREATE TABLE b " + columns);
    sql(
        """
        INSERT INTO a (t) VALUES (NULL), (''), (' '), ('\\N'), ('=1+1'), ('''=1'), ('''tis'), ('-'),
          (E' two\\r\\nlines, "quoted"; '), (E'\\tx'), ('日本 🍵');
        INSERT INTO a VALUES ('Total', '@', -1.234, '-Infinity', false, '0001-01-01',
          '2024-02-29 23:59:59.999999', '2024-06-01 12:00+05:30', '24:00', '-1 day 02:00',
          '0b9f6a52-7c1e-4d0a-9a55-3f1d2c4b5e60', ''),
          (NULL, '', 0, 1e-300, true, NULL, NULL, NULL, NULL, '1 mon', NULL, '\\x00ff')
        """);
    String file = folder.resolve("a.csv").toString();
    for (String delimiter : new String[] {",", "tab"}) {
      tacit(0, "export", "a", file, "--force", "--bom", "--delimiter", delimiter);
      tacit(0, "import", "b", file);
      assertThat(rows("DELETE FROM b RETURNING t IS NULL, *"))
          .hasSize(13)
          .containsExactlyInAnyOrderElementsOf(rows("SELECT t IS NULL, * FROM a"));
    }
  }

  @Test
  void textCannotBecomeAFormulaUnlessItIsRaw() {
    String query =
        "SELECT '=A1' AS \"@x\", ' +1' AS b, '＝A1' AS c, -5 AS n, '' AS e, NULL AS z, 'a-b' AS t";
    assertThat(tacit(0, "export", query).out())
        .isEqualTo("\"'@x\",b,c,n,e,z,t\n\"'=A1\",\"' +1\",\"'＝A1\",-5,\"\",,\"a-b\"\n");
    assertThat(tacit(0, "export", query, "--raw", "--no-header").out())
        .isEqualTo("\"=A1\",\" +1\",\"＝A1\",-5,\"\",,\"a-b\"\n");
  }

  @Test
  void aFileIsPrivateAndIsReplacedOnlyByAWholeOneOnRequest() throws Exception {
    sql("CREATE TABLE t (a INT); INSERT INTO t VALUES (0)");
    Path file = folder.resolve("t.csv");
    assertThat(tacit(0, "export", "T", file.toString()).out()).isEqualTo("Exported 1 row.\n");
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(tacit(1, "export", "SELECT 1", file.toString()).err()).contains("--force");
    tacit(1, "export", "SELECT 1 / a FROM t", file.toString(), "--force");
    assertThat(file).hasContent("a\n0\n");
    assertThat(folder.toFile().list()).containsExactly("t.csv");
  }

  @Test
  void aGeneratedColumnIsLeftOutAndComputedAgain() throws Exception {
    String columns = "(twice INT GENERATED ALWAYS AS (n * 2) STORED, n INT)";
    sql("CREATE TABLE a %s; CREATE TABLE b %s".formatted(columns, columns));
    sql("INSERT INTO a (n) VALUES (21)");

    tacit(0, "import", "b", file(tacit(0, "export", "a").out()));
    tacit(0, "import", "b", file(tacit(0, "export", "a", "--no-header").out()), "--no-header");

    assertThat(rows("SELECT twice FROM b")).containsExactly("42", "42");
    assertThat(tacit(1, "import", "b", file("twice,n\n2,1\n")).err()).contains("--ignore 1");
  }

  @Test
  void anExportChangesNothing() throws Exception {
    sql("CREATE TABLE t (a INT); INSERT INTO t VALUES (1)");
    tacit(1, "export", "t; DROP TABLE t");
    tacit(1, "export", "SELECT 1; DELETE FROM t");
    assertThat(rows("SELECT a FROM t")).containsExactly("1");
  }
}
