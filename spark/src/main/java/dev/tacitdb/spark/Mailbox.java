package dev.tacitdb.spark;

import dev.tacitdb.spark.Note.Verb;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** News for the thread that runs a job in the server's engine, which asks for it while it waits. */
final class Mailbox {
  /** The engine looks for a cancel between two questions. */
  private static final long POLL_MILLIS = 50;

  private static final long ANSWER_SECONDS = 10;

  private final BlockingQueue<Note> news = new LinkedBlockingQueue<>();
  private final Map<Long, CompletableFuture<byte[]>> knocking = new ConcurrentHashMap<>();

  void post(Note note) {
    news.add(note);
  }

  Optional<Note> poll() throws InterruptedException {
    return Optional.ofNullable(news.poll(POLL_MILLIS, TimeUnit.MILLISECONDS));
  }

  /** Waits for the engine's answer to a worker. It is empty if there is none. */
  byte[] knock(long caller, byte[] message) throws InterruptedException {
    var answer = new CompletableFuture<byte[]>();
    knocking.put(caller, answer);
    post(Note.of(Verb.KNOCK, caller).with(message));
    try {
      return answer.get(ANSWER_SECONDS, TimeUnit.SECONDS);
    } catch (CancellationException | ExecutionException | TimeoutException e) {
      return new byte[0];
    } finally {
      knocking.remove(caller);
    }
  }

  void answer(long caller, byte[] message) {
    Optional.ofNullable(knocking.get(caller)).ifPresent(answer -> answer.complete(message));
  }

  void close() {
    knocking.values().forEach(answer -> answer.cancel(false));
  }
}
