package dev.tacitdb.driver.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.driver.attestation.Policy;
import dev.tacitdb.driver.attestation.TcbStatus;
import dev.tacitdb.driver.keys.Hidden;
import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.OwnerSecret;
import dev.tacitdb.driver.keys.Passphrase;
import dev.tacitdb.jdbc.TacitDriver;
import dev.tacitdb.planner.Distribute;
import dev.tacitdb.protocol.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionUrlTest {
  @Test
  void aTildeStandsForTheHomeFolder() throws SQLException {
    String home = System.getProperty("user.home");
    ConnectionUrl url = parse("file:~/db?keyFile=~/my.key&trustFile=~/my.trust");

    assertThat(url.location()).isEqualTo(parse("file:" + home + "/db").location());
    assertThat(url.credentials()).isEqualTo(owner(new KeyFile(Path.of(home, "my.key"))));
    assertThat(url.trustFile()).contains(Path.of(home, "my.trust"));
  }

  @Test
  void withNoHomeFolderTheFilesMustBeNamed() throws SQLException {
    String usual = System.setProperty("user.home", "?");
    try {
      for (String some : List.of("keyFile=/k", "trustFile=/t", "keyFile=~/k&trustFile=/t")) {
        assertThatThrownBy(() -> parse("//db?" + some)).hasMessageContaining("no home folder");
      }
      assertThat(parse("//db?passphrase=words&trustFile=/t").trustFile()).contains(Path.of("/t"));
      assertThat(parse("mem:a").trustFile()).isEmpty();
    } finally {
      System.setProperty("user.home", usual);
    }
  }

  @Test
  void aNetworkUrlAsksForSgxAndKeepsItsFilesInTheHomeFolder() throws SQLException {
    Path home = Path.of(System.getProperty("user.home"), ".tacit");

    assertThat(parse("//db.example"))
        .isEqualTo(
            new ConnectionUrl(
                "jdbc:tacit://db.example",
                new Location.Network("db.example", 7433),
                Optional.of(
                    new Policy(Set.of(), Optional.empty(), Set.of(TcbStatus.UP_TO_DATE), false)),
                owner(new KeyFile(home.resolve("db.example_7433.key"))),
                false,
                Optional.of(home.resolve("db.example_7433.trust")),
                0,
                30_000,
                0,
                0,
                Mode.OBLIVIOUS,
                1_000_000,
                Distribute.AUTO));
  }

  @Test
  void paddedModeTakesEitherBoundOrNone() throws SQLException {
    assertThat(parse("//h?mode=padded").mode()).isEqualTo(new Mode(true, 0, 0));
    assertThat(parse("//h?maxJoinRows=268435456&mode=padded&maxResultRows=1").mode())
        .isEqualTo(new Mode(true, 1, 268_435_456));
  }

  @Test
  void theUrlWinsOverPropertiesAndIsPercentDecoded() throws SQLException {
    var given = new Properties();
    given.putAll(Map.of("keyFile", "/other", "socketTimeout", 2, "user", "", "password", ""));

    ConnectionUrl url =
        ConnectionUrl.parse(
            "jdbc:tacit://[::1]:9/?keyFile=/a%20b+c%26&attestation=insecure", given);

    assertThat(url.location()).isEqualTo(new Location.Network("[::1]", 9));
    assertThat(url.credentials()).isEqualTo(owner(new KeyFile(Path.of("/a b+c&"))));
    assertThat(url.socketTimeoutMillis()).isEqualTo(2000);
    assertThat(url.requiresSgx()).isFalse();
    assertThat(url.address()).isEqualTo("jdbc:tacit://[::1]:9/");
  }

  @Test
  void twoSpellingsOfAFolderShareTheirKey() throws SQLException {
    assertThat(parse("file:/a/../b/").credentials())
        .isEqualTo(parse("file:/b").credentials())
        .isNotEqualTo(parse("file:/a").credentials());
  }

  @Test
  void aSecretIsTextOrCharacters() throws SQLException {
    var given = new Properties();
    given.put("passphrase", "words".toCharArray());
    assertThat(ConnectionUrl.parse("jdbc:tacit://h", given).credentials())
        .isEqualTo(owner(new Passphrase(new Hidden("words"))));

    given.put("passphrase", new byte[8]);
    assertThatThrownBy(() -> ConnectionUrl.parse("jdbc:tacit://h", given))
        .hasMessageContaining("a String or a char[]");
  }

  @Test
  void aUsersNameWinsOverTheOwnersProperties() throws SQLException {
    assertThat(parse("//h?keyFile=/k&user=ann&password=p").credentials())
        .isEqualTo(new Credentials.User("ann", new Hidden("p")));
    assertThat(parse("//h?keyFile=/k&user=owner").credentials())
        .isEqualTo(owner(new KeyFile(Path.of("/k"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user=ann&password=hunter2",
        "passphrase=hunter2&setupToken=hunter2",
        "keyStore=/s&keyStorePassword=hunter2"
      })
  void noSecretIsPrintedOrListed(String properties) throws SQLException {
    assertThat(parse("//h?" + properties).toString()).doesNotContain("hunter2");
    assertThat(new TacitDriver().getPropertyInfo("jdbc:tacit://h?" + properties, null))
        .extracting(info -> info.value)
        .doesNotContain("hunter2");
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
      //h?mode=hunter2            | mode must be oblivious or padded
      //h?maxResultRows=10        | hide nothing without mode=padded
      //h?mode=oblivious&maxJoinRows=10 | hide nothing without mode=padded
      //h?mode=padded&maxResultRows=0 | from 1 to 268435456
      //h?mode=padded&maxJoinRows=268435457 | from 1 to 268435456
      //h?mode=padded&maxJoinRows=99999999999999999999 | from 1 to 268435456
      //h?password=hunter2        | needs the name of a user
      //h?passphrase=a&hunter2=b  | ampersand in a value as %26
      //h?passphrase=a&hunter2=%  | ampersand in a value as %26
      //h?passphrase:hunter2=     | property is unknown
      mem:a;PASSWORD=hunter2      | after its address
      file:/a&passphrase=hunter2  | after its address
      //h?keyFile=/k;password=hunter2 | after its address
      //h?keyFile=/k&passphrase=hunter2 | only one of
      //h?keyStore=/s             | keyStorePassword must be given with keyStore
      //h?keyStorePassword=hunter2 | keyStore must be given with
      //h?keyAlias=a              | keyStore must be given with keyAlias
      //h?attestation=insecure&tcb=UpToDate | would check nothing
      //h?mrenclave=hunter2       | 64 hex digits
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
        Files.readString(Path.of("../docs/sql.md"))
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

  private static Credentials owner(OwnerSecret secret) {
    return new Credentials.Owner(secret, new Hidden(""));
  }

  private static ConnectionUrl parse(String rest) throws SQLException {
    return ConnectionUrl.parse("jdbc:tacit:" + rest, new Properties());
  }
}
