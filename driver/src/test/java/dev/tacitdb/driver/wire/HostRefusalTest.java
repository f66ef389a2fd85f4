package dev.tacitdb.driver.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostRefusalTest {
  @ParameterizedTest
  @CsvSource({
    "TOO_MANY_CONNECTIONS, 53300",
    "UNIQUE_VIOLATION, 08P01",
    "SERIALIZATION_FAILURE, 08P01"
  })
  void theHostCannotClaimWhatOnlyTheEngineKnows(SqlState claimed, String believed) {
    SQLException error = new HostRefusal(Frame.error(claimed, "No")).toSqlException();

    assertThat(error.getSQLState()).isEqualTo(believed);
    assertThat(error.getMessage()).isEqualTo("The server says: No");
  }
}
