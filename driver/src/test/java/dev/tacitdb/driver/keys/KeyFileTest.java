package dev.tacitdb.driver.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileTest {
  @TempDir Path home;

  @Test
  void aNewKeyAndItsFolderAreTheOwnersAlone() throws SQLException, IOException {
    Path path = home.resolve("keys/owner.key");

    assertThat(new KeyFile(path).readOrCreate()).hasSize(32).isEqualTo(Files.readAllBytes(path));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path.getParent())))
        .isEqualTo("rwx------");
  }

  @Test
  void racingCallersAllGetTheOneKeyThatIsKept() throws Exception {
    var file = new KeyFile(home.resolve("owner.key"));
    var start = new CyclicBarrier(8);
    Callable<byte[]> create =
        () -> {
          start.await();
          return file.readOrCreate();
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<byte[]> key : threads.invokeAll(Collections.nCopies(8, create))) {
      assertThat(key.get()).isEqualTo(file.read());
    }
    threads.shutdown();
    assertThat(home.toFile().list()).containsExactly("owner.key");
  }

  @Test
  void aFileThatIsNoKeyIsRefusedAndKept() throws IOException {
    Path notes = Files.writeString(home.resolve("notes"), "my notes");

    assertThatThrownBy(new KeyFile(notes)::readOrCreate)
        .hasFieldOrPropertyWithValue("SQLState", "28000");
    assertThat(notes).hasContent("my notes");
  }

  @Test
  void theRootFolderIsNoKeyFile() {
    assertThatThrownBy(new KeyFile(home.getRoot())::readOrCreate)
        .hasFieldOrPropertyWithValue("SQLState", "58030");
  }
}
