package dev.tacitdb.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.StatementPlanner;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.protocol.Mode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A stranger's request for a plan, as the server reads it. An input that opens with no brace is a
 * series of {@link JsonEdits} to a real request instead.
 */
final class SearchTarget implements Target {
  private final List<byte[]> requests = new ArrayList<>();

  SearchTarget() throws IOException, SQLException {
    Schema schema = Schema.create();
    PlanService recorder =
        request -> {
          requests.add(request);
          return new PlanSearch().search(request);
        };
    for (Mode mode : List.of(Mode.OBLIVIOUS, new Mode(true, 100, 1000))) {
      var planner = new StatementPlanner(schema, recorder, "owner", mode);
      for (String sql : Seeds.lines("searches.sql")) {
        planner.plan(planner.parse(sql), List.of());
      }
    }
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>(requests.subList(0, 2));
    for (int i = 0; i < requests.size(); i++) {
      seeds.add(new byte[] {(byte) i});
    }
    return seeds;
  }

  @Override
  public long maxAllocatedBytes() {
    return 4L << 30;
  }

  @Override
  public void read(byte[] input) throws SQLException {
    var draws = new Draws(input);
    byte[] request =
        input.length > 0 && input[0] == '{' ? input : JsonEdits.apply(draws.oneOf(requests), draws);
    byte[] reply = new PlanSearch().search(request);
    assertThatCode(() -> Messages.choices(reply)).doesNotThrowAnyException();
  }
}
