package dev.tacitdb.driver.attestation;

import static dev.tacitdb.driver.attestation.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.bouncycastle.util.Arrays.concatenate;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Quotes that Intel signed, from a folder beside the checkout. They and the results come from
 * openenclave/openenclave, Phala-Network/dcap-qvl and mobilecoinfoundation/attestation.
 */
class GenuineQuotesTest {
  private static final Path DATA = Path.of("../../shared/data/attestation");

  /** -Dtacit.stride=1 changes every byte. */
  private static final int STRIDE = Integer.getInteger("tacit.stride", 101);

  /** Open Enclave's last field, which is the host's word and never read. */
  private static final int CREATION_TIME_BYTES = 21;

  @BeforeEach
  void needTheData() {
    assumeTrue(Files.isDirectory(DATA), "The genuine quotes are not beside the checkout");
  }

  @Test
  void openEnclavesEvidenceIsADebugEnclaveThatNeedsHardening() throws Exception {
    Verdict verdict =
        at("2022-05-11T23:00:00Z")
            .verify(read("openenclave/evidence.bin"), read("openenclave/endorsements.bin"));

    assertThat(verdict.mrenclave())
        .isEqualTo("91dd79e47cae70787883e617838c7c981cc9744ebac9756c8ce03f09057538ac");
    assertThat(verdict.tcbStatus()).hasToString("SWHardeningNeeded");
    assertThat(verdict.debug()).isTrue();
  }

  @Test
  void phalasQuoteNeedsConfigurationAndHardening() throws Exception {
    Verdict verdict =
        at("2025-07-04T10:00:00Z")
            .verify(read("phala/sgx_quote"), read("phala/sgx_quote_collateral.json"));

    assertThat(verdict.mrenclave())
        .isEqualTo("33d8736db756ed4997e04ba358d27833188f1932ff7b1d156904d3f560452fbb");
    assertThat(verdict.tcbStatus()).hasToString("ConfigurationAndSWHardeningNeeded");
    assertThat(verdict.advisories()).containsExactly("INTEL-SA-00289", "INTEL-SA-00615");
    assertThat(verdict.debug()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "2023-05-01T00:00:00Z, the PCK certificate is not valid before",
    "2023-07-13T00:00:00Z, the PCK CRL expired"
  })
  void mobilecoinsCollateralIsNeverValidAllAtOnce(String time, String cause) throws IOException {
    byte[] root = read("mobilecoin/root_ca.pem");
    byte[] signers = concatenate(read("mobilecoin/tcb_signer.pem"), root);
    byte[] endorsements =
        OpenEnclaveFiles.endorsements(
            List.of(
                read("mobilecoin/fmspc_00906ED50000_2023_07_12.json"),
                signers,
                read("mobilecoin/processor_crl.der"),
                read("mobilecoin/root_crl.der"),
                concatenate(read("mobilecoin/processor_ca.pem"), root),
                read("mobilecoin/qe_identity.json"),
                signers,
                new byte[0]));

    assertRefused(() -> at(time).verify(read("mobilecoin/hw_quote.dat"), endorsements), cause);
  }

  @ParameterizedTest
  @CsvSource({
    "2022-05-11T23:00:00Z, openenclave/evidence.bin, openenclave/endorsements.bin, "
        + CREATION_TIME_BYTES,
    "2025-07-04T10:00:00Z, phala/sgx_quote, phala/sgx_quote_collateral.json, 0"
  })
  void aChangeToAnyByteThatIsReadIsRefused(
      String time, String evidenceFile, String endorsementsFile, int unreadBytes)
      throws IOException {
    Attestor attestor = at(time);
    byte[] evidence = read(evidenceFile);
    byte[] endorsements = read(endorsementsFile);

    for (int i = 0; i < evidence.length; i += STRIDE) {
      byte[] changed = flip(evidence, i);
      assertRefused(() -> attestor.verify(changed, endorsements), "The evidence is refused");
    }
    for (int i = 0; i < endorsements.length - unreadBytes; i += STRIDE) {
      byte[] changed = flip(endorsements, i);
      assertRefused(() -> attestor.verify(evidence, changed), "The evidence is refused");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"openenclave/evidence.bin", "mobilecoin/hw_quote.dat"})
  void anotherPlatformsCollateralIsRefused(String quote) {
    assertRefused(
        () ->
            at("2025-07-04T10:00:00Z").verify(read(quote), read("phala/sgx_quote_collateral.json")),
        "the TCB info is for FMSPC 00A067110000");
  }

  private static byte[] flip(byte[] file, int index) {
    byte[] changed = file.clone();
    changed[index] ^= 1;
    return changed;
  }

  private static Attestor at(String time) {
    return new Attestor(Clock.fixed(Instant.parse(time), ZoneOffset.UTC));
  }

  private static byte[] read(String name) throws IOException {
    return Files.readAllBytes(DATA.resolve(name));
  }
}
