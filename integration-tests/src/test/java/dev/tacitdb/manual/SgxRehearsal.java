package dev.tacitdb.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;

/**
 * Runs an example that is for a server on SGX against a native one. It must get as far as asking
 * for evidence, and no further. Java must then also run to its end with attestation turned off.
 */
record SgxRehearsal(Path folder) {
  private static final String NO_EVIDENCE = "no evidence";

  void run(Example example) throws Exception {
    Path home = Files.createTempDirectory(folder, "sgx");
    try (var terminal = new Terminal(home)) {
      terminal.startEmptyServer();
      String local =
          example
              .text()
              .replace("db.example.com", "localhost")
              .replace("/home/me/tacit-keys", home.toString());
      String text = local.replace("HEX", "0".repeat(64));
      switch (example.language()) {
        case "java" -> {
          assertRefused(catchThrowable(() -> terminal.runJavaAlone(text)));
          terminal.runJavaAlone(local.replace("mrenclave=HEX", "attestation=insecure"));
        }
        case "sh" -> {
          for (ShellLine line : ShellLine.split(text)) {
            terminal.clear();
            // To the benchmarks, a URL that they cannot use is wrong usage.
            int exitCode = line.text().startsWith("./tacit bench ") ? 2 : 1;
            assertThat(terminal.run(line)).as(line.text()).isEqualTo(exitCode);
            assertThat(terminal.screen()).contains(NO_EVIDENCE);
          }
        }
        default -> {
          for (String url : text.lines().toList()) {
            assertRefused(catchThrowable(() -> DriverManager.getConnection(terminal.aimed(url))));
          }
        }
      }
    }
  }

  private static void assertRefused(Throwable thrown) {
    assertThat(thrown).hasStackTraceContaining(NO_EVIDENCE);
  }
}
