package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest {
  private static final int ROWS = 20_000;

  @TempDir static Path home;
  private static TestServer server;

  /** Reads 80 MB, and uses its connection meanwhile. */
  static final class Reader {
    public static void main(String[] url) throws SQLException {
      try (Connection connection = DriverManager.getConnection(url[0])) {
        Statement select = connection.createStatement();
        select.setFetchSize(100);
        ResultSet rows = select.executeQuery("SELECT id, text FROM item, page ORDER BY id");
        long inOrder = 0;
        long characters = 0;
        while (rows.next()) {
          inOrder += rows.getInt(1) == inOrder ? 1 : 0;
          characters += rows.getString(2).length();
          if (inOrder % 5000 == 0) {
            connection.createStatement().execute("SELECT count(*) FROM item");
          }
        }
        System.out.println(inOrder + " rows, " + characters + " characters");
      }
    }
  }

  @BeforeAll
  static void fill() throws Exception {
    server =
        new TestServer(home, "--threads", "1", "--trace", home.resolve("trace.txt").toString());
    try (Connection connection = server.connect()) {
      Sql.run(
          connection,
          "CREATE TABLE item (id INTEGER PRIMARY KEY)",
          "CREATE TABLE page (text TEXT)",
          "INSERT INTO page VALUES ('" + "x".repeat(4000) + "')");
      Sql.batch(
          connection, "INSERT INTO item VALUES (?)", IntStream.range(0, ROWS).mapToObj(List::of));
    }
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void aResultLargerThanTheHeapCanBeReadAndLeavesNoFile(@TempDir Path folder) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));

    assertThat(
            OwnJvm.run(
                folder,
                List.of(TacitProcess.DRIVER_JAR),
                List.of("-Xmx32m", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + temporary),
                Reader.class,
                server.url()))
        .containsExactly("20000 rows, 80000000 characters");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void theHostSeesTheSameWhereverTheLastLiveRowIsAndWhereverTheReaderStops() throws Exception {
    try (Connection connection = server.connect("mode=padded")) {
      PreparedStatement select =
          connection.prepareStatement("SELECT id, ? FROM item WHERE id % 100000 < ?");
      select.setFetchSize(10);
      select.setString(1, "x".repeat(300));
      traceOfReading(select, 1, 1);

      List<String> fewLive = traceOfReading(select, 3, 3);
      assertThat(fewLive).filteredOn(line -> line.startsWith("send")).hasSizeGreaterThan(3);
      assertThat(traceOfReading(select, ROWS, ROWS)).isEqualTo(fewLive);
      assertThat(traceOfReading(select, ROWS, 1)).isEqualTo(fewLive);
    }
  }

  @Test
  void aFaultInTheLastRowComesBeforeTheFirstRow() throws SQLException {
    try (Connection connection = server.connect()) {
      PreparedStatement select = connection.prepareStatement("SELECT 1 / (id - ?), ? FROM item");
      select.setFetchSize(10);
      select.setInt(1, ROWS - 1);
      select.setString(2, "x".repeat(300));

      assertFails("22012", select::executeQuery);
    }
  }

  /** The trace must be complete before the first row is read. */
  private static List<String> traceOfReading(PreparedStatement select, int live, int read)
      throws Exception {
    int before = trace().size();
    select.setInt(2, live);
    List<String> whenExecuted;
    try (ResultSet rows = select.executeQuery()) {
      whenExecuted = trace();
      for (int row = 0; row < read; row++) {
        assertThat(rows.next()).isTrue();
      }
    }
    assertThat(trace()).isEqualTo(whenExecuted);
    return whenExecuted.subList(before, whenExecuted.size());
  }

  private static List<String> trace() throws Exception {
    return Files.readAllLines(home.resolve("trace.txt"));
  }
}
