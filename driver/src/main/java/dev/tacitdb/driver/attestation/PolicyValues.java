package dev.tacitdb.driver.attestation;

import dev.tacitdb.driver.attestation.Policy.Signer;
import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the connection properties that make up a {@link Policy}. Every refusal is 08001. */
final class PolicyValues {
  private static final int MAX_ID = 0xFFFF;

  private PolicyValues() {}

  static Set<String> images(String list) throws SQLException {
    var images = new HashSet<String>();
    for (String image : list.split(",", -1)) {
      images.add(measurement("mrenclave", image));
    }
    return images;
  }

  static Optional<Signer> signer(
      @Nullable String mrsigner, @Nullable String productId, @Nullable String minSvn)
      throws SQLException {
    if (mrsigner == null && productId == null && minSvn == null) {
      return Optional.empty();
    }
    if (mrsigner == null || productId == null || minSvn == null) {
      throw invalid(
          "mrsigner, productId and minSvn go together, because one key may sign other products"
              + " and retired versions. Give all three, as `tacit sign` printed them");
    }
    return Optional.of(
        new Signer(
            measurement("mrsigner", mrsigner), id("productId", productId), id("minSvn", minSvn)));
  }

  static Set<TcbStatus> states(String list) throws SQLException {
    Set<TcbStatus> states = EnumSet.noneOf(TcbStatus.class);
    for (String name : list.split(",", -1)) {
      states.add(
          TcbStatus.named(name.strip())
              .filter(PolicyValues::isAcceptable)
              .orElseThrow(PolicyValues::invalidStates));
    }
    return states;
  }

  private static boolean isAcceptable(TcbStatus status) {
    return status != TcbStatus.REVOKED;
  }

  private static String measurement(String property, String value) throws SQLException {
    String hex = value.strip().toLowerCase(Locale.ROOT);
    if (!hex.matches("[0-9a-f]{64}")) {
      throw invalid(property + " takes 64 hex digits, as `tacit sign` printed them");
    }
    return hex;
  }

  private static int id(String property, String value) throws SQLException {
    String digits = value.strip();
    if (!digits.matches("[0-9]{1,5}") || Integer.parseInt(digits) > MAX_ID) {
      throw invalid(property + " takes a number from 0 to " + MAX_ID);
    }
    return Integer.parseInt(digits);
  }

  private static SQLException invalidStates() {
    return invalid(
        "tcb takes one or more of "
            + TcbStatus.spell(Arrays.stream(TcbStatus.values()).filter(PolicyValues::isAcceptable))
            + ". Revoked is never accepted");
  }

  private static SQLException invalid(String message) {
    return SqlState.UNABLE_TO_CONNECT.exception(message);
  }
}
