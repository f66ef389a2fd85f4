package dev.tacitdb.driver.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.protocol.message.CommitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustFileTest {
  private static final int STEPS = 5000;

  private Path path;

  @BeforeEach
  void name(@TempDir Path home) {
    path = home.resolve("trust");
  }

  @Test
  void aWriteTornAtAnyByteLeavesTheOldCommitOrTheNew() throws Exception {
    for (int commit = 99; commit < 101; commit++) {
      record(commit - 1);
      byte[] before = Files.readAllBytes(path);
      record(commit);
      byte[] after = Files.readAllBytes(path);
      for (int bytes = 0; bytes <= after.length; bytes++) {
        byte[] torn = before.clone();
        System.arraycopy(after, 0, torn, 0, bytes);
        Files.write(path, torn);
        assertThat(TrustFile.peek(path).orElseThrow()).isIn(pin(commit - 1), pin(commit));
      }
    }
  }

  @Test
  void threadsAndProcessesLoseNoUpdate() throws Exception {
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                OtherClient.class.getName(),
                path.toString())
            .start();
    assertThat(other.inputReader().readLine()).isEqualTo("ready");
    ExecutorService threads = Executors.newFixedThreadPool(2);
    Callable<Boolean> count = () -> countUp(path);
    for (Future<Boolean> thread : threads.invokeAll(Collections.nCopies(2, count))) {
      assertThat(thread.get()).isTrue();
    }
    threads.shutdown();

    assertThat(other.waitFor()).isZero();
    assertThat(TrustFile.peek(path)).contains(pin(3 * STEPS));
  }

  @Test
  void aWriteThatCouldNotBeReadBackIsRefused() throws Exception {
    Files.write(path, new TrustLine(TrustLine.MAX_SERIAL, pin(1)).encoded());

    assertThatThrownBy(() -> record(2)).hasFieldOrPropertyWithValue("SQLState", "58030");
  }

  @Test
  void aHandleReadsAsFarAsAPeekDoes() throws Exception {
    record(7);
    Files.writeString(path, " ".repeat(2000) + Files.readString(path));

    try (TrustFile file = TrustFile.open(path, pin(0))) {
      assertThat(file.read()).isEqualTo(pin(7));
    }
  }

  @Test
  void aFileThatAnEditorHasSavedStillServes() throws Exception {
    record(7);
    Files.writeString(path, "\uFEFF" + Files.readString(path).replaceAll(" *\n", "\r\n\r\n"));

    assertThat(TrustFile.peek(path)).contains(pin(7));
    record(8);
    assertThat(TrustFile.peek(path)).contains(pin(8));
  }

  @Test
  void anotherKindOfFileIsRefusedAndLeftAlone() throws Exception {
    Files.writeString(path, "notes");

    assertThatThrownBy(() -> record(1)).hasMessageContaining("is no trust file");
    assertThat(path).hasContent("notes");
  }

  @Test
  void neitherAnInterruptNorADeletionStopsTheRecording() throws Exception {
    try (TrustFile file = TrustFile.open(path, pin(1))) {
      Files.delete(path);
      file.update(old -> pin(2));
      Thread.currentThread().interrupt();
      file.update(old -> pin(3));
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(TrustFile.peek(path)).contains(pin(3));
  }

  static final class OtherClient {
    private OtherClient() {}

    public static void main(String[] arguments) throws SQLException {
      TrustFile.open(Path.of(arguments[0]), pin(0)).close();
      System.out.println("ready");
      System.exit(countUp(Path.of(arguments[0])) ? 0 : 1);
    }
  }

  /** Whether a read never went back. Each step closes a handle, which must cost no one a lock. */
  private static boolean countUp(Path path) throws SQLException {
    for (int step = 0; step < STEPS; step++) {
      try (TrustFile file = TrustFile.open(path, pin(0))) {
        long written = file.update(old -> pin(old.commit().sequence() + 1)).commit().sequence();
        if (file.read().commit().sequence() < written) {
          return false;
        }
      }
    }
    return true;
  }

  private void record(long commit) throws SQLException {
    try (TrustFile file = TrustFile.open(path, pin(0))) {
      file.update(old -> pin(commit));
    }
  }

  private static Pin pin(long commit) {
    String digest = Long.toString(commit % 10).repeat(64);
    return new Pin("a".repeat(32), false, new CommitId(commit, 0, "b".repeat(32), digest));
  }
}
