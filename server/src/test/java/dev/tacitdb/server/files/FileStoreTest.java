package dev.tacitdb.server.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileStoreTest {
  private static final FileId LOG = new FileId(FileKind.LOG, 3);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFileReadsBackAsWrittenWithZerosInItsGaps(boolean onDisk) throws IOException {
    var random = new Random(1);
    var expected = new byte[100_000];
    try (FileStore store = open(onDisk)) {
      for (int offset : new int[] {70_000, 5, 16_000}) {
        var piece = new byte[30_000];
        random.nextBytes(piece);
        System.arraycopy(piece, 0, expected, offset, piece.length);
        store.write(LOG, offset, ByteBuffer.wrap(piece));
      }
      store.sync(LOG);

      var read = new byte[expected.length - 1];
      store.read(LOG, 1, ByteBuffer.wrap(read));
      assertThat(read).isEqualTo(Arrays.copyOfRange(expected, 1, expected.length));
      assertThat(store.list()).containsExactly(new FileEntry(LOG, 100_000));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readingWhatIsNotThereFails(boolean onDisk) throws IOException {
    try (FileStore store = open(onDisk)) {
      store.write(LOG, 0, ByteBuffer.allocate(8));
      assertThatThrownBy(() -> store.read(LOG, 1, ByteBuffer.allocate(8)))
          .isInstanceOf(EOFException.class);

      store.remove(LOG);
      store.remove(LOG);
      assertThatThrownBy(() -> store.read(LOG, 0, ByteBuffer.allocate(8)))
          .isInstanceOf(NoSuchFileException.class);
      assertThat(store.list()).isEmpty();
    }
  }

  @Test
  void filesOfOtherNamesAreNotListed() throws IOException {
    for (String name : List.of("log-3", "log-03", "log-3.bak", "notes")) {
      Files.writeString(folder.resolve(name), "x");
    }
    try (FileStore store = open(true)) {
      assertThat(store.list()).containsExactly(new FileEntry(LOG, 1));
    }
  }

  @Test
  void aFolderIsLockedUntilItsStoreCloses() throws IOException {
    FileStore first = open(true);
    assertThatThrownBy(() -> open(true)).hasMessageContaining("Another server");
    first.close();
    open(true).close();
  }

  @Test
  void aRefusalInThisProcessLeavesTheFolderLockedAgainstOthers() throws Exception {
    FileStore first = open(true);
    assertThatThrownBy(() -> open(true)).hasMessageContaining("Another server");

    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                OtherServer.class.getName(),
                folder.toString())
            .start();
    assertThat(other.errorReader().lines()).anyMatch(line -> line.contains("Another server"));
    first.close();
  }

  static final class OtherServer {
    private OtherServer() {}

    public static void main(String[] arguments) throws IOException {
      FolderStore.open(Path.of(arguments[0])).close();
    }
  }

  private FileStore open(boolean onDisk) throws IOException {
    return onDisk ? FolderStore.open(folder) : new MemoryStore();
  }
}
