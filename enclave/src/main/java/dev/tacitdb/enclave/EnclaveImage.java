package dev.tacitdb.enclave;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** An enclave's ELF file, and the properties that Open Enclave keeps in its .oeinfo section. */
public final class EnclaveImage {
  public static final int PAGE_BYTES = 4096;

  /** Open Enclave's limit. */
  public static final int MAX_THREADS = 1024;

  private static final int MAX_FILE_BYTES = 256 << 20;

  /** The heap also holds requests, plans and TLS state, which the memory budget does not count. */
  private static final long RESERVE_BYTES = 320 << 20;

  // Offsets in oe_sgx_enclave_properties_t, whose signature is SGX's SIGSTRUCT.
  private static final int HEAP_PAGES = 8;
  private static final int STACK_PAGES = 16;
  private static final int THREADS = 24;
  private static final int ATTRIBUTES = 72;
  private static final int SIGNATURE = 144;
  private static final int MODULUS = SIGNATURE + 128;
  private static final int MEASUREMENT = SIGNATURE + 960;
  private static final int PROPERTIES_BYTES = 1960;

  private static final int MODULUS_BYTES = 384;
  private static final int MEASUREMENT_BYTES = 32;
  private static final long DEBUG_ATTRIBUTE = 2;

  private final byte[] file;
  private final ByteBuffer properties;

  private EnclaveImage(byte[] file) {
    this.file = file;
    properties =
        ByteBuffer.wrap(file)
            .slice(findProperties(file), PROPERTIES_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The build's own image. It is unsigned, so it loads only as a debug enclave. */
  public static EnclaveImage built() throws IOException {
    Sdk.require();
    return new EnclaveImage(BuiltFiles.read("tacit.enclave"));
  }

  public static EnclaveImage read(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new IOException("There is no enclave image at " + path + ". `tacit sign` makes one.");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new EnclaveImage(in.readNBytes(MAX_FILE_BYTES));
    } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException e) {
      throw new IOException(path + " is not a whole enclave image. `tacit sign` makes one.", e);
    }
  }

  /** The heap that a memory budget needs. */
  public static long heapFor(long memoryBytes) {
    return (memoryBytes + RESERVE_BYTES) / 7 * 8 + PAGE_BYTES;
  }

  /** A copy with another heap and number of threads. That voids a signature. */
  public EnclaveImage resized(long heapBytes, int threads) {
    var copy = new EnclaveImage(file.clone());
    copy.properties.putLong(HEAP_PAGES, (heapBytes + PAGE_BYTES - 1) / PAGE_BYTES);
    copy.properties.putLong(THREADS, threads);
    return copy;
  }

  public byte[] bytes() {
    return file.clone();
  }

  public void write(Path path) throws IOException {
    Files.write(path, file);
  }

  public long heapBytes() {
    return properties.getLong(HEAP_PAGES) * PAGE_BYTES;
  }

  /** The largest memory budget for this heap. A small heap gives up only half. */
  public long maxMemoryBytes() {
    return Math.max(heapBytes() / 2, heapBytes() / 8 * 7 - RESERVE_BYTES);
  }

  public long stackPages() {
    return properties.getLong(STACK_PAGES);
  }

  /** How many may be inside at once. */
  public int threads() {
    return (int) properties.getLong(THREADS);
  }

  public boolean isDebug() {
    return (properties.getLong(ATTRIBUTES) & DEBUG_ATTRIBUTE) != 0;
  }

  /** Of a signed image, in hex. */
  public String mrenclave() {
    return HexFormat.of().formatHex(bytes(MEASUREMENT, MEASUREMENT_BYTES));
  }

  /** Of a signed image, in hex. */
  public String mrsigner() throws NoSuchAlgorithmException {
    byte[] modulus = bytes(MODULUS, MODULUS_BYTES);
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(modulus));
  }

  private byte[] bytes(int offset, int length) {
    var bytes = new byte[length];
    properties.get(offset, bytes);
    return bytes;
  }

  /** Walks the section headers of a 64-bit ELF file. */
  private static int findProperties(byte[] file) {
    ByteBuffer elf = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer wanted = US_ASCII.encode(".oeinfo\0");
    int headerBytes = 64;
    int offsetField = 24;
    int headers = Math.toIntExact(elf.getLong(/* e_shoff */ 40));
    int names = elf.getInt(headers + elf.getChar(/* e_shstrndx */ 62) * headerBytes + offsetField);
    for (int i = 0; i < elf.getChar(/* e_shnum */ 60); i++) {
      int header = headers + i * headerBytes;
      if (elf.slice(names + elf.getInt(header), wanted.remaining()).equals(wanted)) {
        return Math.toIntExact(elf.getLong(header + offsetField));
      }
    }
    throw new IllegalArgumentException("There is no .oeinfo section");
  }
}
