package dev.tacitdb.cli.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.server.files.FileStore;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The files of a data folder, in one. The engine has sealed them, and only it can authenticate
 * them. The checksum here shows a backup that is cut short or has decayed.
 */
record BackupFile(Path path) {
  private static final byte[] MAGIC = "TACITBAK".getBytes(US_ASCII);
  private static final long FORMAT_VERSION = 1;
  private static final int MAX_PIECE_BYTES = 1 << 20;
  private static final int END = -1;
  private static final List<FileKind> KINDS =
      List.of(FileKind.ROOT, FileKind.LOG, FileKind.SEGMENT);

  /** Writes the engine's backup over the file. */
  void receive(EngineChannel channel) throws IOException, SQLException {
    MessageDigest checksum = sha256();
    try (var out =
        new DataOutputStream(
            new DigestOutputStream(
                new BufferedOutputStream(Files.newOutputStream(path)), checksum))) {
      out.write(MAGIC);
      out.writeLong(FORMAT_VERSION);
      channel.backUp((piece, bytes) -> writePiece(out, piece, bytes));
      out.writeInt(END);
      out.write(checksum.digest());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Into a store that has no files. What a failure leaves there is of no use. */
  void unpack(FileStore into) throws IOException, SQLException {
    MessageDigest checksum = sha256();
    var lengths = new LinkedHashMap<FileId, Long>();
    try (var in =
        new DataInputStream(
            new DigestInputStream(new BufferedInputStream(Files.newInputStream(path)), checksum))) {
      readHeader(in);
      for (int kind = in.readInt(); kind != END; kind = in.readInt()) {
        unpackPiece(kind, in, into, lengths);
      }
      byte[] expected = checksum.digest();
      requireIntact(Arrays.equals(in.readNBytes(expected.length + 1), expected));
    } catch (EOFException e) {
      throw SqlState.DATA_CORRUPTED.exception(path + " is cut short. Use another backup", e);
    }
    for (FileId file : lengths.keySet()) {
      into.sync(file);
    }
  }

  /** It fails unchecked, so that the channel does not take this disk's failure for its own. */
  private static void writePiece(DataOutputStream out, Reply.Piece piece, ByteBuffer body) {
    var bytes = new byte[body.remaining()];
    body.get(bytes);
    try {
      out.writeInt(piece.kind());
      out.writeLong(piece.number());
      out.writeLong(piece.offset());
      out.writeInt(bytes.length);
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readHeader(DataInputStream in) throws IOException, SQLException {
    if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
      throw SqlState.DATA_CORRUPTED.exception(path + " is no backup of a Tacit database");
    }
    long version = in.readLong();
    if (version != FORMAT_VERSION) {
      throw SqlState.FEATURE_NOT_SUPPORTED.exception(
          "%s is in backup format %s, and this command reads format %d. Use the version of Tacit that wrote it"
              .formatted(path, Long.toUnsignedString(version), FORMAT_VERSION));
    }
  }

  /** Each piece must continue its file, so the folder is never larger than the backup. */
  private void unpackPiece(int kind, DataInputStream in, FileStore into, Map<FileId, Long> lengths)
      throws IOException, SQLException {
    requireIntact(kind >= 0 && kind < KINDS.size());
    var file = new FileId(KINDS.get(kind), in.readLong());
    long offset = in.readLong();
    int length = in.readInt();
    requireIntact(
        offset == lengths.getOrDefault(file, 0L) && length > 0 && length <= MAX_PIECE_BYTES);
    var bytes = new byte[length];
    in.readFully(bytes);
    into.write(file, offset, ByteBuffer.wrap(bytes));
    lengths.put(file, offset + length);
  }

  private void requireIntact(boolean holds) throws SQLException {
    if (!holds) {
      throw SqlState.DATA_CORRUPTED.exception(path + " is damaged. Use another backup");
    }
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }
}
