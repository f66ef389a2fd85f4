package dev.tacitdb.it;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server of its own, which it may stop, damage and start again. */
abstract class OwnServerTest {
  @TempDir Path home;

  TestServer server;

  @BeforeEach
  void start() throws IOException, InterruptedException {
    server = new TestServer(home);
  }

  @AfterEach
  void kill() {
    server.close();
  }
}
