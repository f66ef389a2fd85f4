/**
 * Proof of which enclave is at the far end of a channel: Intel's DCAP verification, the binding of
 * the TLS key, and the owner's policy. Every byte that is read here comes from the host.
 *
 * <p>These are the checks:
 *
 * <ul>
 *   <li>The quote is of version 3, for SGX, from Intel, and signed with ECDSA on P-256. The PCK
 *       signs the quoting enclave's report, which vouches for the attestation key, which signs the
 *       header and the enclave's report.
 *   <li>The SHA-256 of the claims opens the report data. On a connection the claims are exactly the
 *       TLS public key, in DER.
 *   <li>All four chains end in Intel's pinned root. Each certificate has the name, CA constraint
 *       and key usage of its role, and no unknown critical extension.
 *   <li>Each CRL is signed by its CA. The PCK CRL covers the PCK certificate, and the root's covers
 *       the PCK CA and the TCB signer.
 *   <li>The TCB signer signs the QE identity, which must match the quoting enclave's report, and
 *       the TCB info, whose FMSPC and PCE id must match the PCK certificate.
 *   <li>The platform and the quoting enclave each reach a TCB level. An outdated or revoked quoting
 *       enclave lowers the status, and the advisories are those of both.
 *   <li>Every certificate, CRL and document is valid by the client's clock.
 * </ul>
 *
 * <p>Evidence needs no nonce. The engine makes a new TLS key at each start and never lets it out,
 * so replayed evidence names a key that nobody else can use.
 */
@NullMarked
package dev.tacitdb.driver.attestation;

import org.jspecify.annotations.NullMarked;
