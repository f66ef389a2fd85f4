package dev.tacitdb.driver.attestation;

import static dev.tacitdb.driver.attestation.Refusals.assertRefused;
import static dev.tacitdb.driver.attestation.TestAuthority.MRENCLAVE;
import static dev.tacitdb.driver.attestation.TestAuthority.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Reply;
import java.security.PublicKey;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttestorTest {
  private static final PublicKey KEY = newKey();

  private final TestAuthority intel = new TestAuthority();
  private Instant now = NOW;
  private final InstantSource time = () -> now;
  private final Attestor attestor = intel.attestor(time.withZone(ZoneOffset.UTC));
  private int quotes;

  @Test
  void anAdmittedKeyNeedsNoNewQuoteForFiveMinutes() throws SQLException {
    admit(MRENCLAVE, KEY);
    now = NOW.plusSeconds(299);
    admit(MRENCLAVE, KEY);
    assertThat(quotes).isEqualTo(1);

    now = NOW.plusSeconds(300);
    admit(MRENCLAVE, KEY);
    assertThat(quotes).isEqualTo(2);
  }

  @Test
  void aClockThatIsSetBackDoesNotProlongAnAdmission() throws SQLException {
    admit(MRENCLAVE, KEY);
    now = NOW.minusSeconds(1);
    admit(MRENCLAVE, KEY);

    assertThat(quotes).isEqualTo(2);
  }

  @Test
  void anAdmissionEndsWithTheCollateral() throws SQLException {
    intel.pckCrl.until = NOW.plusSeconds(10);
    admit(MRENCLAVE, KEY);
    now = NOW.plusSeconds(11);

    assertRefused(() -> admit(MRENCLAVE, KEY), "the PCK CRL expired");
  }

  @Test
  void eachConnectionsOwnPolicyApplies() throws SQLException {
    admit(MRENCLAVE, KEY);

    assertRefused(() -> admit("00".repeat(32), KEY), "Its MRENCLAVE is");
  }

  @Test
  void anAdmissionServesNoOtherKey() throws SQLException {
    admit(MRENCLAVE, KEY);

    assertRefused(() -> admit(MRENCLAVE, newKey()), "does not vouch for this connection's TLS key");
  }

  @Test
  void theOldestKeysAreForgotten() throws SQLException {
    var admitted = new AdmittedKeys();
    Verdict verdict = intel.verify();
    List<PublicKey> keys =
        Stream.generate(AttestorTest::newKey).limit(AdmittedKeys.MAX_KEYS + 1).toList();

    keys.forEach(key -> admitted.add(key, verdict, NOW));

    assertThat(admitted.find(keys.get(0), NOW)).isEmpty();
    assertThat(admitted.find(keys.get(1), NOW)).contains(verdict);
  }

  @Test
  void evidenceThatIsStrippedOfItsClaimsBindsNoKey() {
    byte[] endorsements = intel.vouchFor(KEY).endorsements();

    assertRefused(
        () -> attestor.verify(KEY, () -> new Reply.Attestation(intel.quote.encode(), endorsements)),
        "does not vouch for this connection's TLS key");
  }

  @Test
  void anUnprovenServerCannotChooseTheSqlstate() {
    EvidenceSource liar =
        () -> {
          throw SqlState.INVALID_PASSWORD.exception("Try another password");
        };

    assertRefused(() -> attestor.verify(KEY, liar), "The server gave no evidence");
  }

  /** The evidence is always that of the enclave which holds {@link #KEY}. */
  private void admit(String mrenclave, PublicKey tlsKey) throws SQLException {
    attestor.admit(
        Policy.of(mrenclave, null, null, null, null, false),
        tlsKey,
        () -> {
          quotes++;
          return intel.vouchFor(KEY);
        });
  }

  private static PublicKey newKey() {
    return TestKey.generate().pair().getPublic();
  }
}
