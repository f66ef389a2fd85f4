package dev.tacitdb.it;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;

/** Holds the two servers whose traces a class compares. Its {@code BeforeAll} starts them. */
abstract class TwoWorldsTest {
  static TracedWorld first;
  static TracedWorld second;

  @AfterAll
  static void stopBoth() throws SQLException {
    first.close();
    second.close();
  }

  /** Starts both, each with its world's rows in a table {@code item} that has no index. */
  static void startWithItems(Path firstHome, Path secondHome) throws Exception {
    first = new TracedWorld(World.FIRST, firstHome);
    second = new TracedWorld(World.SECOND, secondHome);
    addItems();
  }

  static void addItems() throws IOException, SQLException {
    answers(
        """
        CREATE TABLE item (id INTEGER PRIMARY KEY, place INTEGER NOT NULL, grp INTEGER,
          shelf SMALLINT, note TEXT, price DECIMAL(12,2), weight DOUBLE PRECISION, made DATE)
          WITH (storage = 'linear')
        """);
    first.assertLooksLike(
        second,
        (world, connection) ->
            Sql.batch(
                connection, "INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?)", world.items()));
  }

  /** The two applications' answers to a statement that must look the same to both hosts. */
  static List<String> answers(String statement) throws IOException, SQLException {
    return first.assertLooksLike(second, TracedWorld.sql(statement)).stream()
        .map(TracedWorld.Views::application)
        .toList();
  }
}
