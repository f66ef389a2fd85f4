package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokenInputTest extends ConnectedTest {
  @ParameterizedTest
  @CsvSource({
    "474554202f20485454502f312e300d0a0d0a, not a frame",
    "5401000001, over the limit",
    "54ffffffff, over the limit",
    "4500000000, Only a server",
    "54000000080102030405060708, broken record"
  })
  void aBrokenFrameIsExplainedAndEndsOnlyItsConnection(String hex, String explanation)
      throws IOException, SQLException {
    try (Socket socket = server.openSocket()) {
      socket.getOutputStream().write(HexFormat.of().parseHex(hex));

      assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
          .contains("08P01", explanation);
    }
    assertThat(rows("SELECT 1")).containsExactly("1");
  }

  @Test
  void aBrokenPlanRequestGetsAnErrorFrame() throws IOException, SQLException {
    try (Socket socket = server.openSocket()) {
      socket.getOutputStream().write(HexFormat.of().parseHex("50000000027b7b"));

      assertThat(socket.getInputStream().read()).isEqualTo('E');
    }
    assertThat(rows("SELECT 1")).containsExactly("1");
  }

  @Test
  void aClientThatStallsInAFrameHoldsNobodyUp() throws IOException, SQLException {
    try (Socket socket = server.openSocket()) {
      socket.getOutputStream().write(HexFormat.of().parseHex("540000100016"));

      assertThat(rows("SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void aConnectionPastTheLimitIsToldWhy(@TempDir Path home) throws Exception {
    try (TestServer small = new TestServer(home, "--max-connections", "1");
        Connection first = small.connect()) {
      assertFails("53300", small::connect).hasMessageContaining("--max-connections");
      assertThat(first.isValid(0)).isTrue();
    }
  }
}
