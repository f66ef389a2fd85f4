package dev.tacitdb.jdbc.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RowCursorTest {
  @Test
  void rowsThatCannotBeReadAreNeverSkipped() throws SQLException {
    var cursor = new RowCursor(Stream.of(1, 2, 3).map(RowCursorTest::readAllButTheSecond), false);

    assertThat(cursor.moveTo(1)).isTrue();
    for (int attempt = 0; attempt < 3; attempt++) {
      assertThatThrownBy(() -> cursor.moveTo(2)).hasMessageContaining("cannot be read");
    }
  }

  @Test
  void aMalformedValueIsAProtocolViolation() {
    Stream<List<@Nullable Object>> rows =
        Stream.generate(
            () -> {
              throw new UncheckedIOException(new ProtocolException("No value"));
            });
    assertThatThrownBy(() -> new RowCursor(rows, false).moveTo(1))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  private static List<@Nullable Object> readAllButTheSecond(int number) {
    if (number == 2) {
      throw new UncheckedIOException(new IOException());
    }
    return Collections.<@Nullable Object>singletonList(number);
  }
}
