package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class SqlLineTest extends InMemoryTest {
  @Test
  void aScriptCanQueryAndBrowse(@TempDir Path folder) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            """
            CREATE TABLE ward (id INTEGER PRIMARY KEY, name TEXT);
            CREATE TABLE bed (ward INTEGER REFERENCES ward);
            !autocommit off
            INSERT INTO ward VALUES (1, 'North');
            !commit
            INSERT INTO ward VALUES (2, 'Lost');
            !rollback
            SELECT id, {fn ucase(name)} FROM ward;
            !tables
            !columns ward
            !primarykeys ward
            !importedkeys bed
            !indexes ward
            !typeinfo
            !dbinfo
            """);
    var output = new ByteArrayOutputStream();
    var shell = new SqlLine();
    shell.setOutputStream(output);
    shell.setErrorStream(output);
    String[] arguments = {
      "-u",
      url,
      "-n",
      "",
      "-p",
      "",
      "--outputformat=csv",
      "--run=" + script,
      "--historyfile=" + folder.resolve("history"),
    };

    SqlLine.Status status = shell.begin(arguments, InputStream.nullInputStream(), false);

    assertThat(output.toString(UTF_8))
        .contains("'1','NORTH'", "'bed','TABLE'", "'ward_pkey'", "'bed_ward_fkey'")
        .doesNotContain("LOST", "Error");
    assertThat(status).isEqualTo(SqlLine.Status.OK);
  }
}
