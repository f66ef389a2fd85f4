package dev.tacitdb.driver.keys;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFileTest {
  private static final KeySalt SALT = KeySalt.random(false);
  private static final String HEX = "0123456789abcdef".repeat(4);

  @TempDir Path home;

  @Test
  void aNewKeyAndItsFolderAreTheOwnersAlone() throws SQLException, IOException {
    var file = new KeyFile(home.resolve("keys/owner.key"));

    byte[] key = file.newKey(SALT);

    assertThat(file.keysFor(SALT)).containsExactly(key);
    assertThat(file.path()).content().matches("v=1 [0-9a-f]{64}\n");
    assertThat(permissions(file.path())).isEqualTo("rw-------");
    assertThat(permissions(file.path().getParent())).isEqualTo("rwx------");
  }

  @Test
  void racingCallersAllGetTheOneKeyThatIsKept() throws Exception {
    var file = new KeyFile(home.resolve("owner.key"));
    var start = new CyclicBarrier(8);
    Callable<byte[]> create =
        () -> {
          start.await();
          return file.newKey(SALT);
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<byte[]> key : threads.invokeAll(Collections.nCopies(8, create))) {
      assertThat(file.keysFor(SALT)).containsExactly(key.get());
    }
    threads.shutdown();
    assertThat(home.toFile().list()).containsExactly("owner.key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s\r\n", "\uFEFF%s\n", "\n  %S \n\n"})
  void anEditorsWayOfSavingGivesTheSameKey(String format) throws Exception {
    KeyFile raw = write("raw", HexFormat.of().parseHex(HEX));
    KeyFile text = write("text", String.format(Locale.ROOT, format, HEX).getBytes(UTF_8));

    assertThat(text.keysFor(SALT)).containsExactly(raw.newKey(SALT));
  }

  @Test
  void aFileThatIsNoKeyIsRefusedAndKept() throws IOException {
    KeyFile wide = write("wide", HEX.getBytes(UTF_16));

    assertThatThrownBy(() -> wide.newKey(SALT))
        .hasFieldOrPropertyWithValue("SQLState", "28000")
        .hasMessageContaining("64 hex digits in UTF-8");
    assertThat(wide.path()).hasBinaryContent(HEX.getBytes(UTF_16));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-r-----", "rw----r--", "rw--w----"})
  void aKeyThatOthersCanReachIsRefused(String mode) throws IOException {
    KeyFile file = write("owner.key", HEX.getBytes(UTF_8));
    Files.setPosixFilePermissions(file.path(), PosixFilePermissions.fromString(mode));

    assertThatThrownBy(() -> file.keysFor(SALT)).hasMessageContaining("chmod 600");
  }

  @Test
  void theRootFolderIsNoKeyFile() {
    assertThatThrownBy(() -> new KeyFile(home.getRoot()).newKey(SALT))
        .hasFieldOrPropertyWithValue("SQLState", "58030");
  }

  @Test
  void theSuccessorMovesOnlyOnceItIsTheKeyAndNoOldSecretIsLost() throws Exception {
    var file = new KeyFile(home.resolve("k"));
    for (int rotation = 1; rotation <= 2; rotation++) {
      byte[] old = file.newKey(SALT);
      byte[] next = file.successor().newKey(SALT);
      assertThat(file.keysFor(SALT)).containsExactly(old, next);

      Path retired = file.settle(SALT, next).orElseThrow();

      assertThat(retired).hasFileName("k.retired-" + rotation);
      assertThat(file.keysFor(SALT)).containsExactly(next);
      assertThat(new KeyFile(retired).keysFor(SALT)).containsExactly(old);
    }
  }

  @Test
  void aSuccessorThatTheDatabaseNeverTookIsPutAside() throws Exception {
    var file = new KeyFile(home.resolve("k"));
    byte[] present = file.newKey(SALT);
    byte[] unused = file.successor().newKey(SALT);

    Path retired = file.settle(SALT, present).orElseThrow();

    assertThat(file.keysFor(SALT)).containsExactly(present);
    assertThat(new KeyFile(retired).keysFor(SALT)).containsExactly(unused);
  }

  private KeyFile write(String name, byte[] content) throws IOException {
    Path path = Files.write(home.resolve(name), content);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("r--------"));
    return new KeyFile(path);
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
