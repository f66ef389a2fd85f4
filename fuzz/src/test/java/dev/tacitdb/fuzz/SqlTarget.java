package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.jdbc.escape.Escapes;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.ParsedStatement;
import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.planner.StatementPlanner;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.syntax.ArrayParameters;
import dev.tacitdb.planner.syntax.GeneratedKeys;
import dev.tacitdb.planner.syntax.Script;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.message.SchemaMessage;
import dev.tacitdb.protocol.plane.EncodedRows;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** A script, from its text to what the engine would be sent. */
final class SqlTarget implements Target {
  private final Schema schema = Schema.create();

  SqlTarget() throws IOException, SQLException {}

  @Override
  public List<byte[]> seeds() throws IOException {
    return Seeds.bytes(Seeds.lines("statements.sql"));
  }

  @Override
  public long maxAllocatedBytes() {
    return 1 << 30;
  }

  @Override
  public void read(byte[] input) throws SQLException {
    String script = new String(input, UTF_8);
    Schema current = schema;
    for (String sql : Script.split(script)) {
      assertThat(Script.split(sql)).containsExactly(sql);
      try {
        current = run(sql, current);
      } catch (SQLException e) {
        throw new SQLException(script, e.getSQLState(), e);
      }
    }
  }

  /** Gives the schema that the statement leaves. */
  private static Schema run(String written, Schema schema) throws SQLException {
    String sql = new ArrayParameters(Escapes.translate(written)).spelledOut(parameter -> 2);
    var planner = new StatementPlanner(schema, new PlanSearch(), UserNames.OWNER, Mode.OBLIVIOUS);
    ParsedStatement parsed =
        planner.parse(sql.length() % 4 == 0 ? GeneratedKeys.asked(sql, List.of()) : sql);
    if (parsed.parameterCount() > 0) {
      assertThat(planner.describe(parsed).parameters()).hasSize(parsed.parameterCount());
    }
    Command command = planner.plan(parsed, Collections.nCopies(parsed.parameterCount(), "1"));
    if (command instanceof Command.ChangeSchema change) {
      new SchemaMessage(change.changes()).header(1, true);
      return new Schema(change.after());
    } else if (command instanceof SessionCommand.OfSettings setting) {
      planner.environment().settings().run(setting);
    } else if (command instanceof Command.Explain explain && !explain.explanation().needsRun()) {
      assertThat(explain.explanation().rows(null)).isNotEmpty();
    } else if (command instanceof Command.Run run) {
      encode(run.parameters());
      for (Rows values : run.values()) {
        encode(values);
      }
    }
    return schema;
  }

  private static void encode(Rows rows) throws SQLException {
    EncodedRows encoded = EncodedRows.of(rows);
    assertThat((long) encoded.planes().remaining()).isEqualTo(encoded.layout().bytes());
  }
}
