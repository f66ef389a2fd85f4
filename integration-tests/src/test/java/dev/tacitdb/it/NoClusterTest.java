package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoClusterTest {
  @Test
  void anUnreachableMasterIsAClearError(@TempDir Path home) throws Exception {
    // It holds the port, and does not listen.
    try (var closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String master = "spark://127.0.0.1:" + closed.getLocalPort();
      assertThat(TacitProcess.run(home, "serve --data DIR/data --port 0 --spark " + master, 1))
          .startsWith("tacit: Cannot reach the Spark master at " + master)
          .hasLineCount(1);
    }
  }

  @Test
  void insistingOnAClusterFailsOnlyTheQueriesThatWouldUseIt() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:tacit:mem:alone?distribute=always")) {
      Sql.run(connection, "CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
      assertThat(Sql.rows(connection, "SELECT id FROM t WHERE id = 1")).containsExactly("1");
      Sql.assertFails("55000", () -> Sql.rows(connection, "SELECT count(*) FROM t"))
          .hasMessageContaining("--spark");
    }
  }
}
