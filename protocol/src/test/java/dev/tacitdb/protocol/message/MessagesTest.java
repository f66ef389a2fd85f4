package dev.tacitdb.protocol.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plane.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
  private static final Layout NO_PARAMETERS = new Layout(1, List.of());

  @Test
  void aPlanIsItsRecordsComponentsAndNothingElse() throws SQLException, IOException {
    var plan =
        new Plan(
            7,
            List.of(
                new Step.OneRow(),
                new Step.Project(0, List.of(new Expr.Null(SqlType.decimal(5, 2))))),
            new Plan.Reply());

    assertHeader(
        new Request.Execute(3, plan, true, List.of(10L), NO_PARAMETERS, List.of(), false),
        """
        {"type": "execute", "slot": 3, "autoCommit": true, "counts": [10],
         "parameters": {"count": 1, "columns": []}, "values": [],
         "plan": {"schemaVersion": 7, "plain": [],
          "sink": {"sink": "reply",
                   "locks": {"tables": [], "waits": true, "needsTransaction": false}},
          "steps": [
           {"step": "oneRow"},
           {"step": "project", "input": 0, "expressions": [
             {"expr": "null", "type": {"kind": "DECIMAL", "precision": 5, "scale": 2}}]}]}}
        """);
  }

  @Test
  void aPlanThatTheEngineHoldsIsLeftOut() throws SQLException, IOException {
    assertHeader(
        new Request.Execute(0, null, false, List.of(), NO_PARAMETERS, List.of(), false),
        """
        {"type": "execute", "slot": 0, "autoCommit": false, "counts": [],
         "parameters": {"count": 1, "columns": []}, "values": []}
        """);
  }

  @Test
  void aCatalogTakesItsNamesFromTheBody() throws SQLException, IOException {
    Messages.Received received =
        receive(
            """
        {"type": "catalog", "version": 2, "nextId": 2, "sequences": [],
         "notes": [], "grantees": 0, "granted": [],
         "tables": [{"id": 1, "primaryKey": [0], "slots": 9,
           "options": {"storage": "AUTO", "capacity": 0, "protection": "OBLIVIOUS",
                       "requiresPadded": false},
          "indexes": [], "checks": [], "foreignKeys": [], "defaults": [],
          "columns": [{"type": {"kind": "TEXT", "precision": 0, "scale": 0},
                       "nullable": false, "words": 8}]}]}
        """,
            Names.encode(List.of("wård", "n".repeat(63), "")));

    var column = new Catalog.Column("n".repeat(63), SqlType.TEXT, false, 8);
    assertThat(((SchemaReply) received.header()).withNames(received.body()))
        .isEqualTo(
            new Catalog(2, List.of(new Catalog.Table(1, "wård", List.of(column), List.of(0), 9))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{'type': 'rows'}",
        "{'type': 'done', 'revealed': [null]}",
        "{'type': 'error', 'state': '23505'}",
        "{'type': 'stale'} {}"
      })
  void aHeaderWithAPartMissingOrOverIsRefused(String header) {
    assertThatThrownBy(() -> receive(header.replace('\'', '"'), ByteBuffer.allocate(0)))
        .isInstanceOf(IOException.class);
  }

  @Test
  void roomForAReplyIsMadeAsItArrives() throws IOException {
    byte[] header = "{\"type\": \"admitted\"}".getBytes(UTF_8);
    int bodyBytes = 40 << 20;
    ByteBuffer message =
        ByteBuffer.allocate(8 + header.length + bodyBytes).order(ByteOrder.LITTLE_ENDIAN);
    message.putInt(header.length).putInt(bodyBytes).put(header);
    ByteBuffer body = message.slice().put(0, (byte) 1).put(bodyBytes - 1, (byte) 2);
    message.rewind();
    Messages.Source source =
        into -> {
          int bytes = into.remaining();
          assertThat(bytes).isLessThanOrEqualTo(Math.max(16 << 20, message.position()));
          into.put(message.slice(message.position(), bytes));
          message.position(message.position() + bytes);
        };
    assertThat(new Messages().read(source).body()).isEqualTo(body);
  }

  @ParameterizedTest
  @CsvSource({"-1, 0", "536870911, 0", "1, 0", "2, 0", "0, 1"})
  void aCatalogThatItsBodyDoesNotBearOutIsRefused(int noteWords, int grantees) {
    List<SchemaReply.NoteShape> notes =
        noteWords == 0 ? List.of() : List.of(new SchemaReply.NoteShape(1, noteWords));
    var reply = new SchemaReply(1, 1, List.of(), List.of(), notes, grantees, List.of());
    assertThatThrownBy(() -> reply.withNames(UTF_8.encode("null")))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  @ParameterizedTest
  @CsvSource({"15, 0", "20, 0", "16, -2147483648"})
  void anOutcomeThatIsCutOrHasAnUnknownFaultIsRefused(int bytes, int faults) {
    assertThatThrownBy(() -> Outcome.decode(ByteBuffer.allocate(bytes).putInt(0, faults)))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
    assertThatThrownBy(() -> Outcome.beforeSizes(ByteBuffer.allocate(bytes).putInt(0, faults)))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  @Test
  void onlyTheOutcomeOfAFinishedStatementMayHaveSizesAfterIt() throws SQLException {
    ByteBuffer body = ByteBuffer.allocate(24).putLong(8, 3);
    assertThat(Outcome.beforeSizes(body)).isEqualTo(new Outcome(0, 0, 3));
    assertThatThrownBy(() -> Outcome.decode(body)).hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  @Test
  void theSizesOfTablesFollowTheOutcome() {
    ByteBuffer body = ByteBuffer.allocate(32).putInt(16, 7).putInt(20, 64).putInt(24, 9);
    assertThat(TableSize.afterOutcome(body))
        .containsExactly(new TableSize(7, 64), new TableSize(9, 0));
  }

  @Test
  void theLowestFaultCounts() {
    assertThat(new Outcome(1 << 11 | 1 << 2, 0, 0).fault()).contains(Fault.DIVISION_BY_ZERO);
    assertThat(new Outcome(0, 5, 1).fault()).isEmpty();
  }

  @Test
  void faultsAreInTheEnginesOrder() throws IOException {
    String header = Files.readString(Path.of("../enclave/src/relation/faults.h"));

    assertThat(Fault.values())
        .extracting(fault -> fault.name().replace("_", ""))
        .containsExactlyElementsOf(
            Pattern.compile("(?m)^  k(\\w+),$")
                .matcher(header.substring(0, header.indexOf("= 32,")))
                .results()
                .map(name -> name.group(1).toUpperCase(Locale.ROOT))
                .toList());
  }

  @Test
  void eachFaultKeepsItsSqlState() {
    assertThat(Fault.values())
        .extracting(fault -> fault.state().code())
        .containsExactly(
            "XX000", "21000", "22012", "22003", "22008", "22023", "22025", "22P02", "22007",
            "22001", "23502", "23505", "42710", "42704", "2BP01", "23514", "23503", "23503",
            "2200H", "55000", "54000", "54000", "54000", "54000", "54000", "54001", "42501",
            "42501", "21000", "54001");
  }

  private static void assertHeader(Request request, String json) throws SQLException, IOException {
    ByteBuffer start = new Messages().encode(request, List.of(ByteBuffer.allocate(12)))[0];
    var header = new byte[start.order(ByteOrder.LITTLE_ENDIAN).getInt()];
    assertThat(start.getInt()).isEqualTo(12);
    start.get(header);
    var parser = new ObjectMapper();
    assertThat(parser.readTree(header)).isEqualTo(parser.readTree(json));
  }

  private static Messages.Received receive(String json, ByteBuffer body) throws IOException {
    byte[] header = json.getBytes(UTF_8);
    ByteBuffer message = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
    message.putInt(header.length).putInt(body.remaining()).put(header).put(body).flip();
    return new Messages()
        .read(
            into -> {
              while (into.hasRemaining()) {
                into.put(message.get());
              }
            });
  }
}
