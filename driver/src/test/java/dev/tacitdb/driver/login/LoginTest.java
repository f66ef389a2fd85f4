package dev.tacitdb.driver.login;

import static dev.tacitdb.driver.attestation.Refusals.assertRefused;
import static dev.tacitdb.driver.attestation.TestAuthority.MRENCLAVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.attestation.MockEngine;
import dev.tacitdb.driver.attestation.TestAuthority;
import dev.tacitdb.driver.keys.KeySalt;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.protocol.message.Reply;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each refusal is checked from the server's side too: by the requests that reached it. */
class LoginTest {
  private static final String POLICY = "mrenclave=" + MRENCLAVE;
  private static final String INSECURE = "attestation=insecure";
  private static final String ANN = "&user=ann&password=secret";

  private final TestAuthority authority = new TestAuthority();
  private final Attestor attestor = authority.attestor();
  private MockEngine engine;

  @TempDir Path home;

  @BeforeEach
  void start() throws Exception {
    engine = new MockEngine();
    engine.answerAttestWith(authority.vouchFor(engine.tlsKey()));
  }

  @AfterEach
  void stop() throws IOException {
    engine.close();
  }

  @Test
  void theKeyFollowsTheEvidenceAndAPoolIsAttestedOnce() throws Exception {
    logIn(POLICY);
    logIn(POLICY);

    assertThat(engine.finish())
        .containsExactly("attest", "hello", "open", "hello", "prove", "open");
  }

  @Test
  void aTicketServesOnlyThePasswordThatEarnedIt() throws Exception {
    engine.holdDatabase(KeySalt.random(true).encoded());
    logIn(POLICY + ANN);
    logIn(POLICY + ANN);
    logIn(POLICY + ANN + "2");

    assertThat(engine.finish())
        .containsExactly(
            "attest", "hello", "login", "hello", "prove", "resume", "hello", "prove", "login");
  }

  @Test
  void withoutAPolicyTheErrorShowsTheMeasurement() throws Exception {
    assertRefused(() -> logIn("attestation=sgx"), "mrenclave=" + MRENCLAVE);
    assertNothingSecretWasSent();
  }

  @Test
  void anotherEnclavesEvidenceIsRefused() throws Exception {
    try (var genuine = new MockEngine()) {
      engine.answerAttestWith(authority.vouchFor(genuine.tlsKey()));
    }

    assertRefused(() -> logIn(POLICY), "does not vouch for this connection's TLS key");
    assertNothingSecretWasSent();
  }

  @Test
  void theEnclavesCertificateWithASwappedKeyFailsTheHandshake() throws Exception {
    logIn(POLICY);
    engine.losePrivateKey();

    assertThatThrownBy(() -> logIn(POLICY)).hasFieldOrPropertyWithValue("SQLState", "08001");
    assertThat(engine.finish()).containsExactly("attest", "hello", "open");
  }

  @Test
  void anOlderTlsIsRefused() throws Exception {
    engine.speakOnly("TLSv1.2");

    assertThatThrownBy(() -> logIn(POLICY)).hasFieldOrPropertyWithValue("SQLState", "08001");
    assertThat(engine.finish()).isEmpty();
  }

  @Test
  void aServerThatDeniesHavingSgxGetsNoFallback() throws Exception {
    engine.answerAttestWith(new Reply.Failure("0A000", "No hardware"));

    assertRefused(() -> logIn(POLICY), "offers no evidence");
    assertNothingSecretWasSent();
  }

  @Test
  void aReplyWithoutItsFieldsIsRefused() throws Exception {
    engine.answerAttestWith(new Reply.Attestation(null, null));

    assertRefused(() -> logIn(POLICY), "gave no evidence");
    assertNothingSecretWasSent();
  }

  @Test
  void aHugeReplyIsNotRead() throws Exception {
    engine.answerAttestWith(new Reply.Attestation(new byte[4 << 20], new byte[1]));

    assertRefused(() -> logIn(POLICY), "a reply of over");
    assertNothingSecretWasSent();
  }

  @Test
  void noUrlTrustsTheTestAuthority() throws Exception {
    assertRefused(() -> DriverManager.getConnection(url(POLICY)), "Intel");
    assertNothingSecretWasSent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ANN})
  void aDatabaseOnceAttestedIsNeverReachedInsecurely(String who) throws Exception {
    logIn(POLICY);
    byte[] trust = Files.readAllBytes(home.resolve("trust"));

    Files.delete(home.resolve("trust"));
    assertRefused(() -> logIn(INSECURE + who), "has been used with attestation=sgx");
    Files.write(home.resolve("trust"), trust);
    engine.holdDatabase(KeySalt.random(false).encoded());
    assertRefused(() -> logIn(INSECURE + who), "has been used with attestation=sgx");

    assertThat(engine.finish()).containsExactly("attest", "hello", "open", "hello");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ANN})
  void aKeyThatAHostHasSeenMustBeRotatedBeforeAnEnclaveCounts(String who) throws Exception {
    logIn(INSECURE);
    assertRefused(() -> logIn(POLICY + who), "rotate-key");

    assertThat(new KeyRotation(parse(POLICY), attestor).inPlace().revokedAll()).isTrue();

    logIn(POLICY + who);
    assertThat(home.resolve("trust")).content().contains("attested=true");
  }

  @Test
  void aPasswordsDigestDiffersWithoutAttestation() {
    assertThat(new Approach.Found("id", KeySalt.random(true)).passwordRealm())
        .isEqualTo(new Approach.Found("id", KeySalt.random(true)).passwordRealm())
        .isNotEqualTo(new Approach.Found("id", KeySalt.random(false)).passwordRealm());
  }

  private void assertNothingSecretWasSent() throws Exception {
    assertThat(engine.finish()).containsExactly("attest");
    assertThat(home).isEmptyDirectory();
  }

  private void logIn(String properties) throws SQLException {
    Login.to(parse(properties), attestor).channel().close();
  }

  private ConnectionUrl parse(String properties) throws SQLException {
    return ConnectionUrl.parse(url(properties), new Properties());
  }

  private String url(String properties) {
    String folder = URLEncoder.encode(home.toString(), UTF_8);
    return "%s?create=true&keyFile=%s/key&trustFile=%s/trust&%s"
        .formatted(engine.url(), folder, folder, properties);
  }
}
