package dev.tacitdb.driver.attestation;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which enclaves, on which platforms, may be given secrets. With neither images nor a signer it
 * accepts nothing; with both, both must match.
 */
public record Policy(
    Set<String> mrenclaves, Optional<Signer> signer, Set<TcbStatus> tcb, boolean allowDebug) {

  /** Every image of one product that a key has signed, from a security version on. */
  public record Signer(String mrsigner, int productId, int minSvn) {}

  public Policy {
    mrenclaves = Set.copyOf(mrenclaves);
    tcb = Set.copyOf(tcb);
  }

  /** From the values of the connection properties of these names, null where one is not given. */
  public static Policy of(
      @Nullable String mrenclave,
      @Nullable String mrsigner,
      @Nullable String productId,
      @Nullable String minSvn,
      @Nullable String tcb,
      boolean allowDebug)
      throws SQLException {
    return new Policy(
        mrenclave == null ? Set.of() : PolicyValues.images(mrenclave),
        PolicyValues.signer(mrsigner, productId, minSvn),
        tcb == null ? Set.of(TcbStatus.UP_TO_DATE) : PolicyValues.states(tcb),
        allowDebug);
  }

  /** Throws 08004 with every objection at once, so that one change to the URL can meet them. */
  void check(Verdict seen) throws SQLException {
    List<String> objections = objectionsToIdentity(seen);
    if (seen.debug() && !allowDebug) {
      objections.add(
          "It is a debug enclave, whose memory its host can read."
              + " For data that needs no protection, add allowDebug=true.");
    }
    if (!tcb.contains(seen.tcbStatus())) {
      objections.add(objectionToPlatform(seen));
    }
    if (!objections.isEmpty()) {
      throw SqlState.CONNECTION_REJECTED.exception(
          "The server's enclave is refused. " + String.join(" ", objections));
    }
  }

  private List<String> objectionsToIdentity(Verdict seen) {
    var objections = new ArrayList<String>();
    if (mrenclaves.isEmpty() && signer.isEmpty()) {
      objections.add(
          ("The URL does not say which enclave to trust. If these are the measurements that"
                  + " `tacit sign` printed for your image, add mrenclave=%s or, to trust later"
                  + " versions too, mrsigner=%s&productId=%d&minSvn=%d to the URL.")
              .formatted(seen.mrenclave(), seen.mrsigner(), seen.productId(), seen.svn()));
    }
    if (!mrenclaves.isEmpty() && !mrenclaves.contains(seen.mrenclave())) {
      objections.add(
          "Its MRENCLAVE is %s, which mrenclave does not list: the server runs another image."
              .formatted(seen.mrenclave()));
    }
    signer.flatMap(expected -> objectionToSigner(expected, seen)).ifPresent(objections::add);
    return objections;
  }

  private static Optional<String> objectionToSigner(Signer expected, Verdict seen) {
    if (!expected.mrsigner().equals(seen.mrsigner())) {
      return Optional.of(
          "Its MRSIGNER is %s, not that of mrsigner: another key signed the image."
              .formatted(seen.mrsigner()));
    }
    if (expected.productId() != seen.productId()) {
      return Optional.of(
          "Its product id is %d, but productId is %d."
              .formatted(seen.productId(), expected.productId()));
    }
    if (seen.svn() < expected.minSvn()) {
      return Optional.of(
          "Its security version is %d, but minSvn is %d: the server needs a newer image."
              .formatted(seen.svn(), expected.minSvn()));
    }
    return Optional.empty();
  }

  private String objectionToPlatform(Verdict seen) {
    Stream<TcbStatus> widened = Stream.concat(tcb.stream(), Stream.of(seen.tcbStatus()));
    return ("Its platform's TCB status is %s (advisories: %s). Have the host update the platform"
            + " or, to accept that risk, set tcb=%s in the URL.")
        .formatted(seen.tcbStatus(), seen.advisoryList(), TcbStatus.spell(widened));
  }
}
