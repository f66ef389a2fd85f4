package dev.tacitdb.driver.attestation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.fuzz.Draws;
import dev.tacitdb.fuzz.Target;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;

/** What lies behind base64 or a signature in evidence, where {@link EvidenceTarget} seldom gets. */
public final class CollateralTarget implements Target {
  private static final Platform PLATFORM =
      new Platform("00a067110000", "0000", Collections.nCopies(17, TestAuthority.CPU_SVN));

  private final TestAuthority authority = new TestAuthority();

  @Override
  public List<byte[]> seeds() {
    var older = new TestAuthority();
    older.tcbInfo.body.put("version", 2);
    older.setPlatformStatus("OutOfDate", "INTEL-SA-00001");
    return List.of(
        Draws.of(0, authority.pck.encode()),
        Draws.of(1, authority.pckCrl.encode()),
        Draws.of(2, authority.tcbInfo.text().getBytes(UTF_8)),
        Draws.of(2, older.tcbInfo.text().getBytes(UTF_8)),
        Draws.of(3, authority.qeIdentity.text().getBytes(UTF_8)));
  }

  @Override
  public void read(byte[] input) throws IOException {
    var draws = new Draws(input);
    try {
      Object result =
          switch (draws.below(4)) {
            case 0 -> platform(draws.rest());
            case 1 -> Crl.parse("the list", draws.rest());
            case 2 -> TcbInfo.levelOf(PLATFORM, document(draws.rest()));
            default -> QeIdentity.levelOf(quotingEnclave(), document(draws.rest()));
          };
      assertThat(result).isNotNull();
    } catch (Refusal refusal) {
      throw new IOException(refusal);
    }
  }

  private static Platform platform(byte[] der) throws Refusal {
    String pem = "-----BEGIN C-----" + Base64.getEncoder().encodeToString(der) + "-----END C-----";
    Certificate pck = Certificate.chain("the chain", pem.getBytes(UTF_8)).get(0);
    Role.PCK.check(pck);
    return Platform.of(pck);
  }

  private static Json document(byte[] bytes) throws Refusal {
    Json document = Json.parse("the document", bytes);
    new ValidityCheck(TestAuthority.NOW).require(document.what(), document.validity());
    return document;
  }

  @SuppressWarnings("ByteBufferBackingArray") // It is allocated whole.
  private Report quotingEnclave() throws Refusal {
    return new Report(new Cursor("the report", authority.quote.quotingEnclave.array()));
  }
}
