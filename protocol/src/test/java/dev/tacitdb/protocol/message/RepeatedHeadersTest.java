package dev.tacitdb.protocol.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plane.Layout;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepeatedHeadersTest {
  private static final Layout TEXT = layout(1, SqlType.TEXT, true, 8);
  private static final List<Layout> LAYOUTS =
      List.of(
          TEXT,
          new Layout(1, List.of()),
          layout(2, SqlType.TEXT, true, 8),
          layout(1, SqlType.BYTEA, true, 8),
          layout(1, SqlType.TEXT, false, 8),
          layout(1, SqlType.TEXT, true, 16));

  @Test
  void aRequestIsEncodedTheSameWhateverCameBefore() throws SQLException {
    List<Request.Execute> requests = variants();
    for (Request.Execute before : requests) {
      for (Request.Execute request : requests) {
        var used = new Messages();
        used.encode(before, List.of());

        assertThat(used.encode(request, List.of()))
            .as("%s after %s", request, before)
            .isEqualTo(new Messages().encode(request, List.of()));
      }
    }
  }

  private static List<Request.Execute> variants() {
    var plan = new Plan(1, List.of(new Step.OneRow()), new Plan.Reply());
    var policy = new Request.WorkerPolicy(List.of("UpToDate"), 1);
    var all =
        new ArrayList<>(
            List.of(
                new Request.Execute(1, null, true, List.of(), TEXT, List.of(), false),
                new Request.Execute(0, plan, true, List.of(), TEXT, List.of(), false),
                new Request.Execute(0, null, false, List.of(), TEXT, List.of(), false),
                new Request.Execute(0, null, true, List.of(5L), TEXT, List.of(), false),
                new Request.Execute(0, null, true, List.of(), TEXT, List.of(), true),
                new Request.Execute(0, null, true, List.of(), TEXT, List.of(), false, policy)));
    for (Layout layout : LAYOUTS) {
      all.add(new Request.Execute(0, null, true, List.of(), layout, List.of(), false));
      all.add(new Request.Execute(0, null, true, List.of(), TEXT, List.of(layout), false));
    }
    return all;
  }

  private static Layout layout(int count, SqlType type, boolean nullable, int words) {
    return new Layout(count, List.of(new Layout.Column(type, nullable, words)));
  }
}
