package dev.tacitdb.server;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.summingLong;

import dev.tacitdb.enclave.Backend;
import dev.tacitdb.enclave.Engine;
import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileKind;
import dev.tacitdb.planner.Rehearsal;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.protocol.frame.ServerStatus;
import dev.tacitdb.server.cluster.Cluster;
import dev.tacitdb.server.files.FileStore;
import dev.tacitdb.server.monitor.Activity;
import dev.tacitdb.server.monitor.WatchedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One engine over one store of files, with its threads and sessions. It knows no transport. */
public final class Server implements Closeable {
  /** The engine and the planner both recurse over statements. */
  private static final long STACK_BYTES = 16 << 20;

  private final Optional<Trace> trace;
  private final Optional<Cluster> cluster;
  private final int threads;
  private final Backend backend;
  private final FileStore files;
  private final Activity activity = new Activity();
  private final long startedNanos = System.nanoTime();
  private final Engine engine;

  /** A search's memory is bounded, but anyone may ask for one on every connection. */
  private final Semaphore searches;

  private final Duration stallTimeout;
  private final Ticker ticker;
  private final Map<Long, Session> sessions = new ConcurrentHashMap<>();
  private final List<CompletableFuture<Void>> lentThreads = new ArrayList<>();
  private long lastSession;
  private boolean closed;

  /** The store must stay open until this is closed. */
  public Server(FileStore files, Settings settings) throws IOException {
    this(files, settings, Optional.empty());
  }

  /** So must the cluster. */
  public Server(FileStore files, Settings settings, Optional<Cluster> cluster) throws IOException {
    this.cluster = cluster;
    threads = settings.threads();
    searches = new Semaphore(threads + 1, /* fair= */ true);
    Rehearsal.SERVER.start();
    this.trace = settings.trace();
    backend = settings.engine().backend();
    this.files = new WatchedFiles(files, activity);
    FileStore all = cluster.map(each -> each.withBlocks(this.files)).orElse(this.files);
    engine =
        Engine.start(
            Hosts.traced(new ServerHost(all, sessions, cluster), trace), settings.engine());
    stallTimeout = settings.stallTimeout();
    ticker = new Ticker(engine, stallTimeout, sessions.values());
    for (int i = 1; i < settings.threads(); i++) {
      String name = "tacit-worker-" + i;
      lentThreads.add(
          CompletableFuture.runAsync(engine::lendThread, work -> newThread(name, work).start()));
    }
  }

  public Duration stallTimeout() {
    return stallTimeout;
  }

  public Activity activity() {
    return activity;
  }

  public ServerStatus.State state() throws IOException {
    if (ticker.isStuck()) {
      return ServerStatus.State.STUCK;
    } else if (ticker.databaseIsOpen()) {
      return ServerStatus.State.OPEN;
    }
    return files.holdsDatabase() ? ServerStatus.State.LOCKED : ServerStatus.State.EMPTY;
  }

  /** With the transport's own figures. */
  public ServerStatus.Details details(int connections, int maxConnections) throws IOException {
    Map<Boolean, Long> bytesBySpill =
        files.list().stream()
            .collect(
                partitioningBy(
                    file -> file.id().kind() == FileKind.SPILL, summingLong(FileEntry::bytes)));
    return new ServerStatus.Details(
        String.valueOf(Server.class.getPackage().getImplementationVersion()),
        backend.protection(),
        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startedNanos),
        connections,
        maxConnections,
        bytesBySpill.getOrDefault(false, 0L),
        bytesBySpill.getOrDefault(true, 0L),
        activity.get(Activity.Total.FILE_ERRORS),
        cluster.map(Cluster::cores).orElse(null));
  }

  /** A session with a new thread. */
  public Session connect(Client client) throws IOException {
    ExecutorService thread =
        Executors.newSingleThreadExecutor(work -> newThread("tacit-session", work));
    return connect(client, thread, thread::shutdown);
  }

  /** A session on the caller's thread, from {@link #newThread}, which runs its work in order. */
  public Session connect(Client client, Executor thread) throws IOException {
    return connect(client, thread, () -> {});
  }

  private synchronized Session connect(Client client, Executor thread, Runnable release)
      throws IOException {
    if (closed) {
      throw new IOException("The server is stopping");
    }
    long id = ++lastSession;
    Runnable onEnd =
        () -> {
          sessions.remove(id);
          release.run();
        };
    var session = new Session(id, client, engine, this::search, trace, activity, thread, onEnd);
    activity.add(Activity.Total.SESSIONS, 1);
    sessions.put(id, session);
    return session;
  }

  /** Cancels what is running, rolls back what is open, and returns once the engine has stopped. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    List<Session> open = List.copyOf(sessions.values());
    open.forEach(Session::close);
    open.forEach(Session::awaitEnd);
    ticker.close();
    engine.close();
    lentThreads.forEach(CompletableFuture::join);
  }

  private byte[] search(byte[] request) throws SQLException {
    Rehearsal.SERVER.finish();
    long start = System.nanoTime();
    searches.acquireUninterruptibly();
    try {
      return new PlanSearch(
              cluster.map(each -> new Choice.Cluster(each.cores(), each.partitionBytes(), threads)))
          .search(request);
    } finally {
      searches.release();
      activity.addTimed(Activity.Total.PLAN_SEARCHES, Activity.Total.PLAN_SEARCH_SECONDS, start);
    }
  }

  /** A daemon, so that an application which forgets an embedded connection can still exit. */
  public static Thread newThread(String name, Runnable work) {
    var thread = new Thread(null, work, name, STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }
}
