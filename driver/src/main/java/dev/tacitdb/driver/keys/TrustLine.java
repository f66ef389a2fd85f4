package dev.tacitdb.driver.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tacitdb.protocol.message.CommitId;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * One of a trust file's two lines. They are written in turn, so a torn write spoils at most one.
 *
 * @param serial counts the writes
 */
record TrustLine(long serial, Pin pin) {
  static final int BYTES = 256;
  static final long MAX_SERIAL = 999_999_999_999_999L;

  private static final Pattern FORM =
      Pattern.compile(
          "("
              + FormatMark.CURRENT
              + "database=([0-9a-f]{32}) attested=(true|false) commit=(\\d{1,15}) restored=(\\d{1,13})"
              + " epoch=([0-9a-f]{32}) digest=([0-9a-f]{64}) serial=(\\d{1,15})) crc=([0-9a-f]{8})");

  /** Of those that are whole. Whatever is around them, such as a byte order mark, is ignored. */
  static Optional<TrustLine> newestIn(byte[] content) {
    return FORM.matcher(new String(content, US_ASCII))
        .results()
        .filter(line -> checksum(line.group(1)).equals(line.group(9)))
        .map(TrustLine::of)
        .max(Comparator.comparingLong(TrustLine::serial));
  }

  TrustLine next(Pin later) {
    return new TrustLine(serial + 1, later);
  }

  int offset() {
    return (int) (serial % 2) * BYTES;
  }

  byte[] encoded() {
    CommitId commit = pin.commit();
    // One concatenation of so many parts takes the JIT a long time.
    var line = new StringBuilder(BYTES).append(FormatMark.CURRENT);
    line.append("database=").append(pin.databaseId()).append(" attested=").append(pin.attested());
    line.append(" commit=").append(commit.sequence());
    line.append(" restored=").append(commit.restoredAt());
    line.append(" epoch=").append(commit.epoch()).append(" digest=").append(commit.digest());
    line.append(" serial=").append(serial);
    String crc = checksum(line.toString());
    line.append(" crc=").append(crc);
    return line.append(" ".repeat(BYTES - 1 - line.length()))
        .append('\n')
        .toString()
        .getBytes(US_ASCII);
  }

  private static TrustLine of(MatchResult line) {
    var commit =
        new CommitId(
            Long.parseLong(line.group(4)),
            Long.parseLong(line.group(5)),
            line.group(6),
            line.group(7));
    return new TrustLine(
        Long.parseLong(line.group(8)),
        new Pin(line.group(2), Boolean.parseBoolean(line.group(3)), commit));
  }

  private static String checksum(String fields) {
    var crc = new CRC32();
    crc.update(fields.getBytes(US_ASCII));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
