package dev.tacitdb.protocol.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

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

  @Test
  void theLowestFaultCounts() {
    assertThat(new Outcome(1 << 11 | 1 << 2, 0, 0).fault()).contains(Fault.DIVISION_BY_ZERO);
    assertThat(new Outcome(0, 5, 1).fault()).isEmpty();
  }

  @Test
  void faultsAreInTheOrderOfTheProtocolDoc() throws IOException {
    var documented = new TreeMap<Integer, String>();
    Pattern.compile("\\| (\\d+) \\| (\\w{5}) ")
        .matcher(Files.readString(Path.of("../docs/protocol.md")))
        .results()
        .forEach(cells -> documented.put(Integer.valueOf(cells.group(1)), cells.group(2)));

    assertThat(Fault.values())
        .extracting(fault -> fault.state().code())
        .containsExactlyElementsOf(documented.values());
  }

  private static void assertHeader(Request request, String json) throws SQLException, IOException {
    ByteBuffer start = new Messages().encode(request, List.of(ByteBuffer.allocate(12))).get(0);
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
