package dev.tacitdb.driver.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.fuzz.Draws;
import dev.tacitdb.fuzz.Target;
import java.sql.SQLException;
import java.util.List;

/**
 * Evidence or endorsements, as the first byte says, beside a true copy of the other. No change may
 * alter the verdict. Each run has its own root, so the corpus of an earlier one stops at that
 * check.
 */
public final class EvidenceTarget implements Target {
  private final TestAuthority authority = new TestAuthority();
  private final Attestor attestor = authority.attestor();
  private final byte[] evidence = authority.evidence(new byte[] {1, 2, 3});
  private final byte[] endorsements = authority.endorsements();
  private final Verdict truth = attestor.verify(evidence, endorsements);

  public EvidenceTarget() throws SQLException {}

  @Override
  public List<byte[]> seeds() {
    return List.of(
        Draws.of(0, evidence),
        Draws.of(0, OpenEnclaveFiles.withHeader(evidence)),
        Draws.of(0, OpenEnclaveFiles.legacyReport(2, authority.quote.encode())),
        Draws.of(1, endorsements),
        Draws.of(1, OpenEnclaveFiles.withHeader(endorsements)),
        Draws.of(1, authority.jsonCollateral().toString().getBytes(UTF_8)));
  }

  @Override
  public void read(byte[] input) throws SQLException {
    var draws = new Draws(input);
    Verdict verdict =
        draws.below(2) == 0
            ? attestor.verify(draws.rest(), endorsements)
            : attestor.verify(evidence, draws.rest());
    assertThat(verdict).isEqualTo(truth);
  }
}
