package dev.tacitdb.cli.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import dev.tacitdb.fuzz.Seeds;
import dev.tacitdb.fuzz.Target;
import dev.tacitdb.server.files.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** A backup without its checksum, which no fuzzer would guess. */
public final class BackupTarget implements Target {
  private final Path file = Seeds.temporaryFile();

  public BackupTarget() throws IOException {}

  @Override
  public List<byte[]> seeds() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.write("TACITBAK".getBytes(US_ASCII));
    out.writeLong(1);
    for (int piece = 0; piece < 6; piece++) {
      out.writeInt(piece % 3);
      out.writeLong(7);
      out.writeLong(piece < 3 ? 0 : Long.BYTES);
      out.writeInt(Long.BYTES);
      out.writeLong(piece);
    }
    out.writeInt(-1);
    return List.of(out.toByteArray());
  }

  @Override
  public void read(byte[] input) throws IOException, SQLException {
    Files.write(file, Bytes.concat(input, Hashing.sha256().hashBytes(input).asBytes()));
    var store = new MemoryStore();
    new BackupFile(file).unpack(store);
    assertThat(store.list().stream().mapToLong(entry -> entry.bytes()).sum())
        .isLessThan(input.length);
  }
}
