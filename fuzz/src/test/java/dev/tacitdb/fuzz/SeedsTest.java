package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Keeps the targets working: a seed that is refused leads the fuzzer nowhere. */
class SeedsTest {
  @ParameterizedTest
  @FieldSource("dev.tacitdb.fuzz.Targets#NAMES")
  void aTargetAcceptsItsSeedsAndCopesWithHalfOfEach(String name) throws IOException, SQLException {
    Target target = Targets.named(name);
    assertThat(target.seeds()).isNotEmpty();
    for (byte[] seed : target.seeds()) {
      assertThatCode(() -> target.read(seed))
          .as(() -> new String(seed, UTF_8))
          .doesNotThrowAnyException();
      Oracle.check(target, Arrays.copyOf(seed, seed.length / 2));
    }
  }

  @Test
  void theOracleFindsInternalErrorsAndWaste() {
    var faulty =
        new Target() {
          @Override
          public List<byte[]> seeds() {
            return List.of();
          }

          @Override
          public void read(byte[] input) throws SQLException {
            var room = new byte[input[0] << 20];
            throw (room.length == 0 ? SqlState.INTERNAL_ERROR : SqlState.SYNTAX_ERROR)
                .exception("No");
          }
        };
    Oracle.check(faulty, new byte[] {1});
    assertThatThrownBy(() -> Oracle.check(faulty, new byte[] {0})).hasMessage("The state is XX000");
    assertThatThrownBy(() -> Oracle.check(faulty, new byte[] {65})).hasMessageContaining("over");
  }
}
