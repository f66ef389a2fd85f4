package dev.tacitdb.server.monitor;

import dev.tacitdb.protocol.frame.ServerStatus.Details;
import dev.tacitdb.protocol.frame.ServerStatus.State;
import dev.tacitdb.server.monitor.Activity.Total;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Unit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;

/** A server's figures, in Prometheus's terms. */
record Metrics(Monitored server) implements MultiCollector {
  private static final String PREFIX = "tacit_";

  @Override
  public MetricSnapshots collect() {
    try {
      return collect(server.state(), server.details());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private MetricSnapshots collect(State state, Details now) {
    MetricSnapshots.Builder all =
        MetricSnapshots.builder()
            .metricSnapshot(build(now.version()))
            .metricSnapshot(states(state))
            .metricSnapshot(gauge("connections", "Open connections", now.connections()))
            .metricSnapshot(gauge("max_connections", "Their limit", now.maxConnections()))
            .metricSnapshot(gauge("stored_bytes", "The database's files", now.storedBytes()))
            .metricSnapshot(gauge("spilled_bytes", "The spill files", now.spilledBytes()))
            .metricSnapshot(
                gauge(
                    "cluster_cores",
                    "Cores of Spark's executors",
                    Objects.requireNonNullElse(now.clusterCores(), 0)));
    for (Total total : Total.values()) {
      all.metricSnapshot(counter(total));
    }
    return all.build();
  }

  private CounterSnapshot counter(Total total) {
    String name = total.name().toLowerCase(Locale.ROOT);
    long sum = server.activity().get(total);
    double value = name.endsWith("_seconds") ? Unit.nanosToSeconds(sum) : (double) sum;
    return CounterSnapshot.builder()
        .name(PREFIX + name)
        .help(total.help())
        .dataPoint(CounterDataPointSnapshot.builder().value(value).build())
        .build();
  }

  private static InfoSnapshot build(String version) {
    return InfoSnapshot.builder()
        .name(PREFIX + "build")
        .help("The server's version")
        .dataPoint(InfoDataPointSnapshot.builder().labels(Labels.of("version", version)).build())
        .build();
  }

  private static GaugeSnapshot states(State present) {
    GaugeSnapshot.Builder gauge =
        GaugeSnapshot.builder().name(PREFIX + "state").help("1 for the state that it is in");
    for (State state : State.values()) {
      Labels label = Labels.of("state", state.name().toLowerCase(Locale.ROOT));
      gauge.dataPoint(
          GaugeDataPointSnapshot.builder().labels(label).value(state == present ? 1 : 0).build());
    }
    return gauge.build();
  }

  private static GaugeSnapshot gauge(String name, String help, long value) {
    return GaugeSnapshot.builder()
        .name(PREFIX + name)
        .help(help)
        .dataPoint(GaugeDataPointSnapshot.builder().value((double) value).build())
        .build();
  }
}
