package dev.tacitdb.planner.explain;

import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.optimize.forecast.Staging;
import dev.tacitdb.protocol.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The stages of a plan in words. One that is not distributed has none. */
record StageText(Optional<Staging> staging) {
  static StageText of(Plan plan, Forecast forecast) {
    return new StageText(
        Optional.ofNullable(plan.distribution())
            .map(cluster -> new Staging(plan, cluster, forecast)));
  }

  boolean runsOnWorkers(int step) {
    return staging.filter(stages -> stages.runsOnWorkers(step)).isPresent();
  }

  List<String> at(int step) {
    List<Staging.Stage> all = staging.map(Staging::stages).orElse(List.of());
    return IntStream.range(0, all.size())
        .filter(position -> all.get(position).step() == step)
        .mapToObj(position -> line(position + 1, all.get(position)))
        .toList();
  }

  private static String line(int number, Staging.Stage stage) {
    return "Stage %d, %d tasks, %s: %s"
        .formatted(
            number,
            stage.partitions(),
            stage.toServer() ? "to the server" : "shuffled",
            stage.job());
  }
}
