package dev.tacitdb.protocol.message;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;

/**
 * One commit in a database's history.
 *
 * @param restoredAt when the owner had last restored a backup, in seconds since 1970; zero is never
 * @param epoch in hex, the run of commits that it is in. History never forks inside one
 * @param digest in hex, the hash chain up to it
 */
public record CommitId(long sequence, long restoredAt, String epoch, String digest) {
  private static final int BYTES = 64;
  private static final int EPOCH_AT = 16;
  private static final int DIGEST_AT = 32;
  private static final int SEQUENCE_BITS = 49;
  private static final int TIME_BITS = 41;
  private static final HexFormat HEX = HexFormat.of();

  public static CommitId decode(byte[] bytes) throws ProtocolException {
    if (bytes.length != BYTES) {
      throw new ProtocolException("The engine named a commit wrongly");
    }
    ByteBuffer numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    long sequence = numbers.getLong();
    long restoredAt = numbers.getLong();
    if (sequence >>> SEQUENCE_BITS != 0 || restoredAt >>> TIME_BITS != 0) {
      throw new ProtocolException("The engine named a commit out of range");
    }
    return new CommitId(
        sequence,
        restoredAt,
        HEX.formatHex(bytes, EPOCH_AT, DIGEST_AT),
        HEX.formatHex(bytes, DIGEST_AT, BYTES));
  }

  public byte[] encoded() {
    return ByteBuffer.allocate(BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(sequence)
        .putLong(restoredAt)
        .put(HEX.parseHex(epoch))
        .put(HEX.parseHex(digest))
        .array();
  }

  /** Whether this is plainly the other or comes after it. Across epochs only the engine can say. */
  public boolean follows(CommitId other) {
    return sequence > other.sequence ? epoch.equals(other.epoch) : equals(other);
  }
}
