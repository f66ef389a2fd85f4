package dev.tacitdb.driver.wire;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.Objects;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file, made at its first use. Its key is only ever in memory, so no rows stay behind
 * on the client's disk.
 */
final class SpoolFile implements Closeable {
  private static final int BLOCK_BYTES = 16;

  /** The JVM is slow to compile a cipher that gets a few long calls. */
  private static final int STRIDE_BYTES = 4096;

  private @Nullable FileChannel file;
  private @Nullable SecretKey key;

  record Extent(long offset, int bytes) {}

  Extent append(ByteBuffer plain) throws IOException {
    if (file == null) {
      file = FileChannel.open(Files.createTempFile("tacit", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
    }
    var extent = new Extent(file.position(), plain.remaining());
    ByteBuffer sealed = crypt(extent, plain);
    while (sealed.hasRemaining()) {
      file.write(sealed);
    }
    return extent;
  }

  /** A little-endian buffer. */
  ByteBuffer read(Extent extent) throws IOException {
    ByteBuffer sealed = ByteBuffer.allocate(extent.bytes());
    while (sealed.hasRemaining()) {
      if (Objects.requireNonNull(file).read(sealed, extent.offset() + sealed.position()) < 0) {
        throw new EOFException("The temporary file has been cut short");
      }
    }
    return crypt(extent, sealed.flip()).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  /** Counter mode is its own inverse. Each extent's offset is its nonce. */
  private ByteBuffer crypt(Extent extent, ByteBuffer input) throws IOException {
    try {
      if (key == null) {
        key = KeyGenerator.getInstance("AES").generateKey();
      }
      byte[] counter = ByteBuffer.allocate(BLOCK_BYTES).putLong(extent.offset()).array();
      Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
      ByteBuffer output = ByteBuffer.allocate(extent.bytes());
      for (int at = 0; at < extent.bytes(); at += STRIDE_BYTES) {
        int bytes = Math.min(STRIDE_BYTES, extent.bytes() - at);
        cipher.update(input.slice(input.position() + at, bytes), output);
      }
      cipher.doFinal(ByteBuffer.allocate(0), output);
      return output.flip();
    } catch (GeneralSecurityException e) {
      throw new IOException("This JVM has no AES", e);
    }
  }
}
