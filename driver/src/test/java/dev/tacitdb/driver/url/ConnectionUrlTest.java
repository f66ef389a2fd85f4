package dev.tacitdb.driver.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionUrlTest {
  @Test
  void aNetworkUrlAsksForSgxAndKeepsItsFilesInTheHomeFolder() throws SQLException {
    Path home = Path.of(System.getProperty("user.home"), ".tacit");

    assertThat(parse("//db.example"))
        .isEqualTo(
            new ConnectionUrl(
                "jdbc:tacit://db.example",
                new Location.Network("db.example", 7433),
                true,
                false,
                Optional.of(home.resolve("db.example_7433.key")),
                Optional.of(home.resolve("db.example_7433.trust")),
                30_000,
                0));
  }

  @Test
  void theUrlWinsOverPropertiesAndIsPercentDecoded() throws SQLException {
    var given = new Properties();
    given.putAll(Map.of("keyFile", "/other", "socketTimeout", 2, "user", "", "password", ""));

    ConnectionUrl url =
        ConnectionUrl.parse(
            "jdbc:tacit://[::1]:9/?keyFile=/a%20b+c%26&attestation=insecure", given);

    assertThat(url.location()).isEqualTo(new Location.Network("[::1]", 9));
    assertThat(url.keyFile()).contains(Path.of("/a b+c&"));
    assertThat(url.socketTimeoutMillis()).isEqualTo(2000);
    assertThat(url.requiresSgx()).isFalse();
    assertThat(url.address()).isEqualTo("jdbc:tacit://[::1]:9/");
  }

  @Test
  void twoSpellingsOfAFolderShareTheirKey() throws SQLException {
    assertThat(parse("file:/a/../b/").keyFile())
        .isEqualTo(parse("file:/b").keyFile())
        .isNotEqualTo(parse("file:/a").keyFile());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      //                          | must be jdbc:tacit://HOST
      //h/database                | must be jdbc:tacit://HOST
      //me:hunter2@h              | must be jdbc:tacit://HOST
      file:                       | must be jdbc:tacit://HOST
      //h:65536                   | from 1 to 65535
      //h?keyfile=hunter2         | no connection property "keyfile"
      //h?create=hunter2          | create must be true or false
      //h?attestation=none        | attestation must be sgx or insecure
      //h?hunter2                 | name=value
      //h?keyFile=                | keyFile must be given a value
      //h?keyFile=hunter2%        | stray percent sign
      //h?connectTimeout=-1       | whole number of seconds
      //h?socketTimeout=9999999   | whole number of seconds
      //h?password=hunter2        | passwords are not supported
      """)
  void aBadUrlIsExplainedWithoutRepeatingItsValues(String url, String explanation) {
    assertThatThrownBy(() -> parse(url))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(explanation)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theDocsListExactlyTheProperties() throws IOException {
    String section =
        Files.readString(Path.of("../docs/driver.md"))
            .split("## Properties", 2)[1]
            .split("\n## ", 2)[0];

    assertThat(
            Pattern.compile("(?m)^\\| `(\\w+)`")
                .matcher(section)
                .results()
                .map(row -> row.group(1)))
        .containsExactlyElementsOf(
            Arrays.stream(ConnectionProperty.values()).map(ConnectionProperty::key).toList());
  }

  private static ConnectionUrl parse(String rest) throws SQLException {
    return ConnectionUrl.parse("jdbc:tacit:" + rest, new Properties());
  }
}
