package dev.tacitdb.driver.attestation;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Intel's judgement of a platform's microcode, firmware and settings. */
public enum TcbStatus {
  UP_TO_DATE("UpToDate"),
  SW_HARDENING_NEEDED("SWHardeningNeeded"),
  CONFIGURATION_NEEDED("ConfigurationNeeded"),
  CONFIGURATION_AND_SW_HARDENING_NEEDED("ConfigurationAndSWHardeningNeeded"),
  OUT_OF_DATE("OutOfDate"),
  OUT_OF_DATE_CONFIGURATION_NEEDED("OutOfDateConfigurationNeeded"),
  REVOKED("Revoked");

  private final String spelling;

  TcbStatus(String spelling) {
    this.spelling = spelling;
  }

  static Optional<TcbStatus> named(String spelling) {
    return Arrays.stream(values()).filter(status -> status.spelling.equals(spelling)).findAny();
  }

  /** As the property tcb takes them. */
  static String spell(Stream<TcbStatus> states) {
    return states.sorted().map(TcbStatus::toString).collect(Collectors.joining(","));
  }

  /** A platform is no better than the quoting enclave that speaks for it. */
  TcbStatus convergedWith(TcbStatus quotingEnclave) {
    return switch (quotingEnclave) {
      case REVOKED -> REVOKED;
      case OUT_OF_DATE, OUT_OF_DATE_CONFIGURATION_NEEDED -> outOfDate();
      default -> this;
    };
  }

  private TcbStatus outOfDate() {
    return switch (this) {
      case UP_TO_DATE, SW_HARDENING_NEEDED -> OUT_OF_DATE;
      case CONFIGURATION_NEEDED, CONFIGURATION_AND_SW_HARDENING_NEEDED ->
          OUT_OF_DATE_CONFIGURATION_NEEDED;
      default -> this;
    };
  }

  /** As Intel spells it. */
  @Override
  public String toString() {
    return spelling;
  }
}
