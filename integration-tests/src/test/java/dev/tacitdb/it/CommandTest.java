package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
  @TempDir Path home;

  @Test
  void theDemoShowsBothViewsAndWhatTheNativeBackEndLacks() throws Exception {
    try (var demo = new TacitProcess(home, List.of("demo"))) {
      assertThat(demo.exitCode()).as(demo.output()).isZero();
      assertThat(demo.output())
          .contains(
              "THE HOST SEES",
              "| receive session=1 bytes=",
              "(4 rows)",
              "traces are identical",
              "found in them: 0.",
              "does NOT\nprotect from the host");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --help                                | 0 | serve
      serve --help                          | 0 | --enclave-memory
      serve                                 | 2 | --data
      serve --data DIR --enclave-memory 96  | 2 | like 96m
      serve --data DIR --enclave-memory 9999g | 2 | most is 1024g
      serve --data DIR --threads 0          | 2 | --threads must be
      attest --evidence DIR                 | 2 | Give a URL, or else
      attest --evidence a --endorsements b --at May | 2 | like 2025-07-04T10:00:00Z
      attest --evidence DIR/a --endorsements b | 1 | There is no file
      attest db.example?passphrase=hunter2  | 1 | must be jdbc:tacit://HOST
      rotate-key u --new-passphrase hunter2 | 2 | not expected
      rotate-key u --new-passphrase=hunter2 | 2 | does not take
      rotate-key u --password=hunter2       | 2 | Unknown option: --password
      rotate-key u --new-passphrase --new-key-file k | 2 | only one of
      seal-key jdbc:tacit://h --passphrase  | 1 | Set TACIT_PASSPHRASE
      """)
  void usageIsExplained(String arguments, int exitCode, String words) throws Exception {
    assertThat(TacitProcess.run(home, arguments, exitCode))
        .contains(words)
        .doesNotContain("hunter2");
  }
}
