package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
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
      """)
  void usageIsExplained(String arguments, int exitCode, String words) throws Exception {
    List<String> command =
        Pattern.compile(" ")
            .splitAsStream(arguments)
            .map(word -> word.replace("DIR", home.toString()))
            .toList();
    try (var tacit = new TacitProcess(home, command)) {
      assertThat(tacit.exitCode()).isEqualTo(exitCode);
      assertThat(tacit.output()).contains(words);
    }
  }
}
