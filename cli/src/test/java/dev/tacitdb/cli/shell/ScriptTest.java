package dev.tacitdb.cli.shell;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tacitdb.cli.CommandsTest;
import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.files.TextFile;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScriptTest extends CommandsTest {
  private static final String TABLE = "CREATE TABLE t (id INT PRIMARY KEY, name TEXT);\n";

  @Test
  void resultsAreTablesThatCannotSteerTheTerminal() {
    String script = TABLE + "INSERT INTO t VALUES (1, '日本'), (100, E'a\\n\\x1B'), (7, NULL)";
    assertThat(tacit(0, "shell", "-c", script, "-c", "SELECT * FROM t ORDER BY id").out())
        .isEqualTo(
            """
            OK
            OK, 3 rows
              id | name
            -----+---------
               1 | 日本
               7 |
             100 | a\\n\\x1B
            (3 rows)
            """);
    assertThat(tacit(0, "shell", "-c", "\\x", "-c", "SELECT 1 AS a, 2 AS bb").out())
        .isEqualTo("-[ row 1 ]-\na  | 1\nbb | 2\n(1 row)\n");
    Printed timed = tacit(0, "shell", "--csv", "--timing", "-c", "SELECT '=1' AS a");
    assertThat(timed.out()).isEqualTo("a\n\"'=1\"\n");
    assertThat(timed.err()).matches("Time: \\d+\\.\\d ms\n");
  }

  @Test
  void aScriptStopsAtItsFirstErrorAndNamesTheLine() throws Exception {
    String script =
        file(
            TABLE
                + "INSERT INTO t VALUES (1, ';\n');\n-- ;\n\nSELECT nothing\nFROM t;\nDROP TABLE t;");
    assertThat(tacit(1, "shell", "-f", script).err())
        .startsWith("tacit: " + script + ":6: ERROR 42703");
    assertThat(rows("SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void insertsThatRunTogetherFailAsIfOneByOne() throws Exception {
    sql(TABLE);
    String inserts =
        IntStream.of(1, 2, 3, 4, 5, 2, 7, 8, 9)
            .mapToObj("INSERT INTO public.t VALUES (%s, 'it''s');\n"::formatted)
            .collect(joining());
    assertThat(tacit(1, "shell", "-1", "-f", file(inserts)).err()).contains(":6: ERROR 23505");
    assertThat(tacit(1, "shell", "-f", file("BEGIN;\n" + inserts)).err())
        .contains(":7: ERROR 23505");
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    assertThat(tacit(1, "shell", "-f", file(inserts)).err()).contains(":6: ERROR 23505");
    assertThat(rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3", "4", "5");
  }

  @Test
  void insertsFromAPipeRunWhenItPauses() throws Exception {
    sql(TABLE);
    Path pipe = pipe();
    var shell = new FutureTask<>(() -> tacit(0, "shell", "-f", pipe.toString()));
    new Thread(shell).start();
    try (Writer producer = Files.newBufferedWriter(pipe)) {
      producer.append("INSERT INTO t VALUES (1, 'a');\n").flush();
      while (rows("SELECT id FROM t").isEmpty()) {
        assertThat(shell).isNotDone();
      }
      producer.append("INSERT INTO t VALUES (2, 'b');\n");
    }
    shell.get();
    assertThat(rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void aPipeThatHoldsMoreIsNotTakenToPause() throws Exception {
    Path pipe = pipe();
    try (var ends = new RandomAccessFile(pipe.toFile(), "rw");
        InputStream bytes = TextFile.bytes(pipe)) {
      ends.write(new byte[100]);
      assertThat(bytes.available()).isEqualTo(100);
    }
  }

  @Test
  void aCancelReachesInsertsThatWaitForATable() throws Exception {
    sql(TABLE);
    Path script = Path.of(file("INSERT INTO t VALUES (1, 'a'); INSERT INTO t VALUES (2, 'b');"));
    var out = new PrintWriter(Writer.nullWriter());
    sql("BEGIN; LOCK t");
    try (Connection own = DriverManager.getConnection(url);
        var progress = new Progress(out)) {
      var shell = new Shell(own, new Output(out, progress, false, false));
      var running = new FutureTask<>(() -> catchThrowable(() -> shell.runFile(script)));
      var thread = new Thread(running);
      thread.start();
      do {
        thread.join(500);
        shell.cancel();
      } while (thread.isAlive());
      assertThat(running.get()).hasMessageContaining("57014");
    }
    sql("COMMIT");
    assertThat(rows("SELECT id FROM t")).isEmpty();
  }

  private Path pipe() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    return pipe;
  }

  @Test
  void anInsertCannotReferToTheRowOfALaterOne() throws Exception {
    String script =
        """
        CREATE TABLE "Staff" (id INT PRIMARY KEY, boss INT REFERENCES "Staff");
        INSERT INTO public."Staff" VALUES (1, 2), (2, NULL);
        INSERT INTO public."Staff" VALUES (3, 4);
        INSERT INTO public."Staff" VALUES (4, 1);
        """;
    assertThat(tacit(1, "shell", "-f", file(script)).err()).contains(":3: ERROR 23503");
    assertThat(rows("SELECT id FROM \"Staff\" ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void anInsertThatReadsSeesThoseBeforeIt() throws Exception {
    String next = "INSERT INTO t VALUES ((SELECT count(*) FROM t), 'x');";
    tacit(0, "shell", "-1", "-f", file(TABLE + "INSERT INTO t VALUES (0, 'x');" + next + next));
    assertThat(rows("SELECT id FROM t ORDER BY id")).containsExactly("0", "1", "2");
  }

  @Test
  void aQueryThatEndsInValuesRunsAlone() throws Exception {
    String insert = "INSERT INTO t SELECT id, b FROM s EXCEPT VALUES (%d, 'x');";
    sql(TABLE);
    sql("CREATE TABLE s (id, b) AS VALUES (1, 'x'), (2, 'x')");
    tacit(0, "shell", "-f", file(insert.formatted(1) + insert.formatted(2)));
    assertThat(rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void aRestrictedScriptRunsNoCommandUntilItGivesItsKey() throws Exception {
    assertThat(
            tacit(0, "shell", "-f", file("\\restrict k\n\\unrestrict k\n\\echo free\n\\q\nwrong"))
                .out())
        .isEqualTo("free\n");
    assertThat(tacit(1, "shell", "-f", file("\\restrict k\n\\echo hi")).err()).contains(":2: ");
    assertThat(tacit(1, "shell", "-f", file("\\restrict k\n\\unrestrict j")).err())
        .contains(":2: ");
    assertThat(tacit(1, "shell", "-c", "\\! ls").err()).contains("0A000");
  }

  @Test
  void aFileThatCannotBeRunIsExplained() throws Exception {
    Path loop = folder.resolve("loop.sql");
    Files.writeString(loop, "\\i " + loop);
    assertThat(tacit(1, "shell", "-f", loop.toString()).err()).contains("include each other");
    Files.write(loop, new byte[] {'\'', (byte) 0xE9, '\''});
    assertThat(tacit(1, "shell", "-f", loop.toString()).err()).contains("not in UTF-8");
    assertThat(tacit(1, "shell", "-f", folder.toString()).err()).contains("is a folder");
    assertThat(tacit(2, "shell", "-c", "SELECT '\uFFFD'").err()).contains("LC_ALL");
  }

  @Test
  void listingsShowTheSchema() throws Exception {
    sql(
        TABLE
            + """
            CREATE TABLE "Part" (id SERIAL, t INT NOT NULL REFERENCES t ON DELETE CASCADE CHECK (t > 0));
            CREATE INDEX by_t ON "Part" (t); CREATE VIEW v AS SELECT id FROM t;
            COMMENT ON TABLE t IS 'Things'
            """);
    assertThat(tacit(0, "shell", "-c", "\\d").out())
        .isEqualTo(
            """
             name          | kind     | comment
            ---------------+----------+---------
             "Part"        | table    |
             "Part_id_seq" | sequence |
             t             | table    | Things
             v             | view     |
            """);
    assertThat(tacit(0, "shell", "-c", "\\dt p*").out())
        .contains("\"Part\"")
        .doesNotContain("Things", "seq");
    assertThat(tacit(0, "shell", "-c", "\\di").out()).contains("PRIMARY KEY (id)", "INDEX (t)");
    assertThat(tacit(0, "shell", "-c", "\\d \"Part\"").out())
        .contains(
            "not null | nextval(",
            "CHECK (t > 0)",
            "FOREIGN KEY (t) REFERENCES t (id) ON DELETE CASCADE");
    assertThat(tacit(0, "shell", "-c", "\\d v").out()).contains("SELECT id FROM t");
    assertThat(tacit(1, "shell", "-c", "\\d part").err()).contains("42P01");
  }
}
