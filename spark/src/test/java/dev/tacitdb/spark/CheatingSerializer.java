package dev.tacitdb.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * A dishonest shuffle, for the integration tests. It does to the blocks that a task fetches
 * whatever the file at {@code spark.test.orders} says.
 */
public final class CheatingSerializer extends JavaSerializer {
  private static final long serialVersionUID = 1;
  private static final long MAX_STALL_NANOS = TimeUnit.MINUTES.toNanos(2);

  private static volatile Path orders;
  private static volatile List<Tuple2<Object, Object>> previous = List.of();
  private static volatile List<Tuple2<Object, Object>> recorded = List.of();

  public CheatingSerializer() {
    super(new SparkConf());
  }

  public CheatingSerializer(SparkConf conf) {
    super(conf);
    obey(Path.of(conf.get("spark.test.orders")));
  }

  private static void obey(Path file) {
    orders = file;
  }

  @Override
  public SerializerInstance newInstance() {
    return new Instance(super.newInstance());
  }

  private static List<Tuple2<Object, Object>> cheat(List<Tuple2<Object, Object>> blocks)
      throws IOException {
    List<Tuple2<Object, Object>> other = previous;
    previous = blocks;
    return switch (Files.readString(orders)) {
      case "drop" -> List.of();
      case "double" -> List.of(blocks.get(0), blocks.get(0));
      case "swap" -> other;
      case "replay" -> recorded;
      case "record" -> {
        recorded = blocks;
        yield blocks;
      }
      case "stall" -> stall(blocks);
      default -> blocks;
    };
  }

  /** Says which process is in the middle of a task, and stays there until the orders change. */
  private static List<Tuple2<Object, Object>> stall(List<Tuple2<Object, Object>> blocks)
      throws IOException {
    Files.writeString(orders.resolveSibling("stalled-" + ProcessHandle.current().pid()), "");
    long start = System.nanoTime();
    while (Files.readString(orders).equals("stall")
        && System.nanoTime() - start < MAX_STALL_NANOS) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    return blocks;
  }

  private static final class Instance extends SerializerInstance {
    private final SerializerInstance honest;

    Instance(SerializerInstance honest) {
      this.honest = honest;
    }

    @Override
    public <T> ByteBuffer serialize(T value, ClassTag<T> type) {
      return honest.serialize(value, type);
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassTag<T> type) {
      return honest.deserialize(bytes, type);
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> type) {
      return honest.deserialize(bytes, loader, type);
    }

    @Override
    public SerializationStream serializeStream(OutputStream out) {
      return honest.serializeStream(out);
    }

    @Override
    public DeserializationStream deserializeStream(InputStream in) {
      return new Stream(honest.deserializeStream(in));
    }
  }

  private static final class Stream extends DeserializationStream {
    private final DeserializationStream honest;

    Stream(DeserializationStream honest) {
      this.honest = honest;
    }

    @Override
    public <T> T readObject(ClassTag<T> type) {
      return honest.readObject(type);
    }

    /** Only a shuffle reads pairs. */
    @Override
    public Iterator<Tuple2<Object, Object>> asKeyValueIterator() {
      List<Tuple2<Object, Object>> blocks = new ArrayList<>();
      CollectionConverters.asJava(honest.asKeyValueIterator()).forEachRemaining(blocks::add);
      try {
        return CollectionConverters.asScala(cheat(blocks).iterator());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      honest.close();
    }
  }
}
