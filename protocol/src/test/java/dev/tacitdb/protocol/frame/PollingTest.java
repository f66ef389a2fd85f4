package dev.tacitdb.protocol.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class PollingTest {
  @BeforeEach
  void needsASecondProcessor() {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
  }

  @Test
  void aPeerThatFallsSilentIsWaitedForByBlockingFromThenOn() {
    Polling polling = afterAQuickAnswer();
    assertThat(polling.poll(() -> false)).isFalse();
    polling.end();
    assertThat(polling.poll(() -> true)).isFalse();
  }

  @Test
  void onlyOneWaitPollsAtATime() {
    Polling first = afterAQuickAnswer();
    Polling second = afterAQuickAnswer();
    assertThat(first.poll(() -> !second.poll(() -> true))).isTrue();
    assertThat(second.poll(() -> true)).isTrue();
  }

  @Test
  void aFailedCheckLetsOthersPoll() {
    Polling failing = afterAQuickAnswer();
    assertThatThrownBy(
            () ->
                failing.poll(
                    () -> {
                      throw new IOException("closed");
                    }))
        .hasMessage("closed");
    assertThat(afterAQuickAnswer().poll(() -> true)).isTrue();
  }

  private static Polling afterAQuickAnswer() {
    var polling = new Polling();
    for (int tries = 0; tries < 10_000 && !polling.poll(() -> true); tries++) {
      polling.end();
    }
    return polling;
  }
}
