package dev.tacitdb.cli;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.server.Trace;
import dev.tacitdb.server.cluster.Cluster;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code serve} that give it a Spark cluster. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ClusterOptions {
  private static final long USUAL_PARTITION_BYTES = 64 << 20;
  private static final long USUAL_CACHE_BYTES = 4L << 30;

  /** A task holds its partition several times over, and a worker runs several tasks. */
  private static final int PARTITIONS_IN_BUDGET = 16;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      description =
          "Run large queries on a Spark cluster: local[N], or a URL such as spark://HOST:7077.")
  @Nullable String master;

  @Option(
      names = "--spark-conf",
      paramLabel = "NAME=VALUE",
      description = "A setting of Spark's own. It may be repeated.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--partition-size",
      paramLabel = "SIZE",
      converter = MemorySize.class,
      description = "The rows of one task. Default: a 16th of --enclave-memory, up to 64m.")
  @Nullable Long partitionBytes;

  @Option(
      names = "--scan-cache",
      paramLabel = "SIZE",
      converter = MemorySize.class,
      description = "How much of the tables the cluster keeps between queries. Default: 4g.")
  @Nullable Long cacheBytes;

  void check() {
    if (master == null && (partitionBytes != null || cacheBytes != null || !settings.isEmpty())) {
      throw new ParameterException(
          spec.commandLine(), "--spark-conf, --partition-size and --scan-cache need --spark");
    }
    if (partitionBytes != null && partitionBytes > Plan.Distribution.MAX_PARTITION_BYTES) {
      throw new ParameterException(spec.commandLine(), "--partition-size may be at most 1g");
    }
  }

  /** Null without {@code --spark}. */
  @Nullable Cluster connect(Engine.Options engine, Optional<Trace> trace) throws IOException {
    if (master == null) {
      return null;
    }
    long usual = Math.min(USUAL_PARTITION_BYTES, engine.memoryBytes() / PARTITIONS_IN_BUDGET);
    var options =
        new Cluster.Options(
            master,
            partitionBytes == null ? usual : partitionBytes,
            cacheBytes == null ? USUAL_CACHE_BYTES : cacheBytes,
            settings);
    return Cluster.Provider.find().connect(options, engine, trace);
  }
}
