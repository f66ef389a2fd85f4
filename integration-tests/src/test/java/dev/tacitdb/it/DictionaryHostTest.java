package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host that changes the files of a dictionary or a vector cannot add or drop a match. */
class DictionaryHostTest {
  private static final String SEARCH = "SELECT count(*), sum(id) FROM t WHERE c BETWEEN 10 AND 19";
  private static final List<String> ANSWER = List.of("100|46450");

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"ED1", "ED5", "ED9"})
  void everyChangedFileIsCaught(String encoding) throws Exception {
    load(encoding);
    assertThat(segments()).as("the keys, the entries and the vector").hasSize(3);

    for (Path file : segments()) {
      byte[] honest = Files.readAllBytes(file);
      for (int at : List.of(0, honest.length / 2, honest.length - 1)) {
        byte[] changed = honest.clone();
        changed[at] ^= 1;
        assertRefused(file, changed);
      }
      assertRefused(file, Arrays.copyOf(honest, honest.length - 1));
      Files.write(file, honest);
    }
    assertThat(run(SEARCH)).isEqualTo(ANSWER);
  }

  @Test
  void aVacuumLeavesNothingOfTheOldFilesAndTheyDoNotPassForTheNew() throws Exception {
    load("ED2");
    List<Path> old = segments();
    byte[] oldVector = Files.readAllBytes(old.get(2));

    try (Connection connection = connect()) {
      Sql.run(connection, "VACUUM t");
    }

    assertThat(run(SEARCH)).isEqualTo(ANSWER);
    Set<Path> kept = new HashSet<>(segments());
    assertThat(kept).hasSize(3).doesNotContainAnyElementsOf(old);
    assertThat(Files.size(segments().get(2))).isEqualTo(oldVector.length);
    assertRefused(segments().get(2), oldVector);
  }

  private void load(String encoding) throws SQLException {
    try (Connection connection = connect()) {
      Sql.run(
          connection,
          "CREATE TABLE t (id INT PRIMARY KEY, c INT NOT NULL ENCODING %s) WITH (protection = 'encrypted')"
              .formatted(encoding));
      Sql.batch(
          connection,
          "INSERT INTO t VALUES (?, ?)",
          IntStream.range(0, 1000).mapToObj(id -> List.of(id, id % 100)));
      Sql.run(connection, "VACUUM t");
    }
  }

  private void assertRefused(Path file, byte[] content) throws IOException {
    Files.write(file, content);
    Sql.assertFails("XX001", () -> run(SEARCH));
  }

  private List<String> run(String query) throws SQLException {
    try (Connection connection = connect()) {
      return Sql.rows(connection, query);
    }
  }

  /** Each is the only one, so the engine starts afresh. */
  private Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:tacit:file:" + home.resolve("data") + "?create=true&" + TestServer.ownerFiles(home));
  }

  private List<Path> segments() throws IOException {
    try (Stream<Path> files = Files.list(home.resolve("data"))) {
      return files.filter(f -> f.getFileName().toString().startsWith("segment")).sorted().toList();
    }
  }
}
