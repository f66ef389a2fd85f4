package dev.tacitdb.protocol;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ApartTest {
  @Test
  void whatTheWorkThrowsComesOutAsItIs() {
    var checked = new IOException();
    var unchecked = new IllegalStateException();
    var error = new StackOverflowError();

    assertThatThrownBy(() -> Apart.run(() -> fail(checked))).isSameAs(checked);
    assertThatThrownBy(() -> Apart.run(() -> fail(unchecked))).isSameAs(unchecked);
    assertThatThrownBy(() -> Apart.run(() -> fail(error))).isSameAs(error);
  }

  private static <E extends Throwable> String fail(E thrown) throws E {
    throw thrown;
  }
}
