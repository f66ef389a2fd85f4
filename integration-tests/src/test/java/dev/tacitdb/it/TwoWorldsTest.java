package dev.tacitdb.it;

import java.sql.SQLException;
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
}
