package dev.tacitdb.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.csv.ImportOptions;
import dev.tacitdb.cli.csv.Importer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link TraceTest} for an import of two batches, with one odd row in each world's file. */
class ImportTraceTest extends TwoWorldsTest {
  private static final int ROWS = 300;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    first = new TracedWorld(World.FIRST, firstHome, "256m");
    second = new TracedWorld(World.SECOND, secondHome, "256m");
    answers("CREATE TABLE t (id INT PRIMARY KEY, n NUMERIC(5,2) CHECK (n > 0), note TEXT)");
  }

  @ParameterizedTest
  @CsvSource({
    "'0,many,', 290, is not a number",
    "'1,1,', 290, on line 2 too",
    "'0,-1,', 200, 23514"
  })
  void theHostCannotTellWhereTheBadRowIs(String row, int secondPlace, String error)
      throws Exception {
    Path early = file(row, 2, 40_000);
    Path late = file(row, secondPlace, 60_000);

    List<TracedWorld.Views> views =
        first.assertLooksLike(
            second,
            (world, connection) -> load(connection, world.equals(World.FIRST) ? early : late));

    assertThat(views).allSatisfy(view -> assertThat(view.application()).contains(error));
  }

  /** The first row's long note makes a batch hold few rows. */
  private Path file(String oddRow, int place, int noteLength) throws IOException {
    return Files.writeString(
        folder.resolve(place + ".csv"),
        IntStream.rangeClosed(2, ROWS)
            .mapToObj(id -> id == place ? oddRow : id + ",1.5,")
            .collect(joining("\n", "id,n,note\n1,," + "x".repeat(noteLength) + "\n", "")));
  }

  private static String load(Connection connection, Path file) throws SQLException {
    var silence = new PrintWriter(Writer.nullWriter());
    try (var progress = new Progress(silence)) {
      new Importer(connection, false, new ImportOptions(), silence, progress).run(file, "t");
      return "imported";
    } catch (IOException e) {
      return e.toString();
    } finally {
      connection.rollback();
    }
  }
}
