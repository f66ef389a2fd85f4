package dev.tacitdb.server.network;

import dev.tacitdb.protocol.frame.Polling;
import io.netty.channel.Channel;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Lets one thread take turns between a connection's I/O and its session's work. A request and its
 * reply then wake no other thread, which would cost as much as a keyed statement does.
 */
final class ConnectionLoop implements Executor {
  static final long FOR_EVER = 0;

  private final ManualIoEventLoop io;
  private final Queue<Runnable> work = new ConcurrentLinkedQueue<>();

  private final Polling polling = new Polling();
  private final ReadAhead readAhead;

  /** Held by whichever thread may read the socket. */
  private final Lock reading = new ReentrantLock();

  private boolean readSinceLastLook = true;

  ConnectionLoop(Thread thread, ReadAhead readAhead) {
    io = new ManualIoEventLoop(thread, NioIoHandler.newFactory());
    this.readAhead = readAhead;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure closes the channel.
  void register(Channel channel) {
    io.register(channel);
  }

  /** Safe from any thread. The work never runs inside a callback of Netty's. */
  @Override
  public void execute(Runnable task) {
    work.add(task);
    if (!io.inEventLoop()) {
      io.wakeup();
    }
  }

  /** Does one piece of work, or if there is none, waits for I/O. */
  void step() {
    Runnable task = work.poll();
    if (task == null) {
      if (!polling.poll(this::pollIo)) {
        awaitIo(FOR_EVER);
      }
      polling.end();
    } else {
      task.run();
    }
  }

  void noteSent() {
    polling.noteSent();
  }

  /** Work that waits for the socket calls this. */
  void awaitIo(long timeoutNanos) {
    doIo(() -> io.run(timeoutNanos));
  }

  /** A poll uses up the wake-up of new work, so it looks for that too. */
  private boolean pollIo() {
    IntSupplier look = polling.takeSent() ? this::readRequest : io::runNow;
    return doIo(look) || !work.isEmpty();
  }

  /** After a reply the next request is often there already, so the selector is not asked first. */
  private int readRequest() {
    readAhead.readNow();
    return work.size();
  }

  /** Says whether anything happened. */
  private boolean doIo(IntSupplier run) {
    reading.lock();
    try {
      readSinceLastLook = true;
      return readAhead.handBack() || run.getAsInt() > 0;
    } finally {
      reading.unlock();
    }
  }

  /** For another thread. It hears the client only if this one has not since the last call. */
  void listenIfBusy(Consumer<ReadAhead.News> listener) {
    if (reading.tryLock()) {
      try {
        if (!readSinceLastLook) {
          listener.accept(readAhead.look());
        }
        readSinceLastLook = false;
      } finally {
        reading.unlock();
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It is this thread that completes it.
  void stop() {
    io.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    while (!io.isTerminated()) {
      io.runNow();
    }
  }
}
