package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.driver.keys.Hidden;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.url.Credentials;
import java.io.IOException;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** A URL, then a property for each name and value after a bar. Nothing is connected to. */
final class UrlTarget implements Target {
  @Override
  public List<byte[]> seeds() throws IOException {
    return Seeds.bytes(Seeds.lines("urls.txt"));
  }

  @Override
  public void read(byte[] input) throws SQLException {
    String text = new String(input, UTF_8);
    survivesAsPassword(text);
    String[] parts = text.split("\\|", -1);
    var properties = new Properties();
    for (int i = 2; i < parts.length; i += 2) {
      properties.setProperty(parts[i - 1], parts[i]);
    }
    ConnectionUrl url = ConnectionUrl.parse(parts[0], properties);
    assertThat(ConnectionUrl.parse(url.address(), new Properties()).location())
        .isEqualTo(url.location());
  }

  private static void survivesAsPassword(String text) {
    String url = "jdbc:tacit:mem:a?user=u&password=" + URLEncoder.encode(text, UTF_8);
    try {
      assertThat(ConnectionUrl.parse(url.replace("+", "%20"), new Properties()).credentials())
          .isEqualTo(new Credentials.User("u", new Hidden(text)));
    } catch (SQLException e) {
      throw new AssertionError("Any text is a password", e);
    }
  }
}
