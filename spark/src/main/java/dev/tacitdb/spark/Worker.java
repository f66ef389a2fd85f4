package dev.tacitdb.spark;

import static java.util.Objects.requireNonNull;

import dev.tacitdb.enclave.Engine;
import dev.tacitdb.server.Hosts;
import dev.tacitdb.server.Trace;
import dev.tacitdb.server.files.FileStore;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.spark.Note.Verb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.plugin.PluginContext;

/** An executor's engine. Spark gives it a task for each core, so it is lent no other threads. */
final class Worker implements AutoCloseable {
  private static final long SCRIPT_FILE = 0;

  /**
   * The engine calls its host on the task's own thread, so each task numbers its files from zero.
   */
  private static final ThreadLocal<Map<Long, Content>> BLOCKS =
      ThreadLocal.withInitial(HashMap::new);

  private static final ThreadLocal<List<String>> SEEN = ThreadLocal.withInitial(ArrayList::new);

  private final PluginContext server;
  private final boolean traces;
  private final FileStore files;
  private final Engine engine;
  private final JobKeys keys;

  Worker(PluginContext server) throws Exception {
    this.server = server;
    var settings = WorkerSettings.of((List<?>) server.ask(new Call.Settings()));
    traces = settings.traces();
    Path folder = Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "tacit");
    files = new BlockFiles(FolderStore.open(folder), BLOCKS::get);
    Trace trace = line -> SEEN.get().add(line);
    engine =
        Engine.start(
            Hosts.ofWorker(files, traces ? Optional.of(trace) : Optional.empty()),
            settings.options(folder));
    SEEN.remove();
    keys = new JobKeys(server, this::ask);
  }

  List<Block> run(StageTask task, int partition, int attempt, List<Block> inputs) throws Exception {
    keys.obtain(task.job());
    Map<Long, Content> blocks = BLOCKS.get();
    try {
      long firstOutput = 1L + inputs.size();
      List<Long> numbers =
          new ArrayList<>(
              List.of(
                  task.job(), (long) task.stage(), (long) partition, (long) attempt, firstOutput));
      blocks.put(SCRIPT_FILE, task.script());
      inputs.forEach(input -> blocks.put((long) blocks.size(), input.content()));
      for (long file = SCRIPT_FILE; file < firstOutput; file++) {
        numbers.addAll(List.of(file, requireNonNull(blocks.get(file)).size()));
      }
      Note receivers = ask(new Note(Verb.RUN, numbers, new byte[0]));
      List<Block> outputs = new ArrayList<>();
      for (int i = 0; i < receivers.numbers().size(); i++) {
        Content content = requireNonNull(blocks.get(firstOutput + i));
        outputs.add(new Block(task.stage(), partition, receivers.intAt(i), content));
      }
      if (traces) {
        server.ask(new Call.Traced(task.job(), task.stage(), partition, List.copyOf(SEEN.get())));
      }
      return outputs;
    } finally {
      BLOCKS.remove();
      SEEN.remove();
    }
  }

  @Override
  public void close() {
    keys.close();
    engine.close();
    try {
      files.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Note ask(Note note) {
    byte[] answer =
        engine.work(note.flatten()).orElseThrow(() -> new JobFailure("A worker is stopping"));
    return Note.parse(answer).checked();
  }
}
