package dev.tacitdb.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The Open Enclave SDK that this build was made with, if any. */
public final class Sdk {
  private Sdk() {}

  /** What a signature fixes, besides the code. */
  public record Signing(long heapBytes, int threads, int productId, int version, boolean debug) {}

  public static boolean wasFound() throws IOException {
    return !oesign().isEmpty();
  }

  public static void require() throws IOException {
    if (!wasFound()) {
      throw new IOException(
          "This build has no enclave: it was made without the Open Enclave SDK. Install version"
              + " 0.19 in /opt/openenclave, and run ./tacit build. See docs/reference/enclave.md.");
    }
  }

  /** Signs the build's image with the RSA key in a PEM file. */
  public static EnclaveImage sign(Path key, Signing signing)
      throws IOException, InterruptedException {
    EnclaveImage image = EnclaveImage.built();
    if (!Files.isExecutable(Path.of(oesign()))) {
      throw new IOException("Signing needs " + oesign() + ". Sign where Tacit was built.");
    }
    try (var folder = new PrivateFolder()) {
      Path unsigned = folder.resolve("image");
      image.write(unsigned);
      Path settings = Files.writeString(folder.resolve("settings"), settings(image, signing));
      Process signer =
          new ProcessBuilder(
                  oesign(), "sign", "-e" + unsigned, "-c" + settings, "-k" + key.toAbsolutePath())
              .redirectErrorStream(true)
              .start();
      signer.getOutputStream().close();
      String output = new String(signer.getInputStream().readAllBytes(), UTF_8);
      if (signer.waitFor() != 0) {
        throw new IOException(
            "Cannot sign with %s. SGX takes only a 3072-bit RSA key with exponent 3, in PEM.%n%s"
                .formatted(key, output.strip()));
      }
      return EnclaveImage.read(folder.resolve("image.signed"));
    }
  }

  private static String settings(EnclaveImage image, Signing signing) {
    return String.join(
        "\n",
        "Debug=" + (signing.debug() ? 1 : 0),
        "NumHeapPages=" + signing.heapBytes() / EnclaveImage.PAGE_BYTES,
        "NumStackPages=" + image.stackPages(),
        "NumTCS=" + signing.threads(),
        "ProductID=" + signing.productId(),
        "SecurityVersion=" + signing.version());
  }

  private static String oesign() throws IOException {
    return new String(BuiltFiles.read("oesign.path"), UTF_8).strip();
  }
}
