package dev.tacitdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class FrameCountTest {
  private final FrameCount frames = new FrameCount();

  @Test
  void aCancelReachesAFrameThatHadNotBegunButNoneThatCameAfterIt() {
    frames.arrive(false);
    frames.arrive(true);
    frames.arrive(false);

    assertThat(nextIsCanceled()).isTrue();
    assertThat(nextIsCanceled()).isFalse();
    assertThat(nextIsCanceled()).isFalse();
  }

  private boolean nextIsCanceled() {
    var canceled = new AtomicBoolean();
    frames.begin();
    frames.ifWorkIsCanceled(() -> canceled.set(true));
    frames.end();
    return canceled.get();
  }
}
