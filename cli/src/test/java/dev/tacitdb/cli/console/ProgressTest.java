package dev.tacitdb.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressTest {
  @Test
  @Timeout(60)
  void longWorkSaysHowFarItHasCome() throws Exception {
    var pipe = new PipedWriter();
    var log = new BufferedReader(new PipedReader(pipe, 1 << 20));
    try (var progress = new Progress(new PrintWriter(pipe), false, Duration.ofMillis(5))) {
      progress.begin("Importing", "row", 4000);
      progress.reach(1000);
      assertThat(log.readLine()).isEqualTo("Importing: 1,000 rows (25%)");
    }
  }
}
