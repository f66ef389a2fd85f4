package dev.tacitdb.spark;

import dev.tacitdb.enclave.Backend;
import dev.tacitdb.enclave.EnclaveImage;
import dev.tacitdb.enclave.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How a worker starts the same engine as its server's.
 *
 * @param image empty for the native back end
 */
@SuppressWarnings("ArrayRecordComponent") // Settings are never compared.
record WorkerSettings(
    byte[] image, boolean onHardware, long memoryBytes, Engine.Isa isa, boolean traces) {
  static WorkerSettings of(Engine.Options server, boolean traces) {
    return server.backend() instanceof Backend.Enclave enclave
        ? new WorkerSettings(
            enclave.image().bytes(),
            enclave.onHardware(),
            server.memoryBytes(),
            server.isa(),
            traces)
        : new WorkerSettings(new byte[0], false, server.memoryBytes(), server.isa(), traces);
  }

  static WorkerSettings of(List<?> fields) {
    return new WorkerSettings(
        (byte[]) fields.get(0),
        (Boolean) fields.get(1),
        (Long) fields.get(2),
        Engine.Isa.valueOf((String) fields.get(3)),
        (Boolean) fields.get(4));
  }

  List<Object> fields() {
    return List.of(image, onHardware, memoryBytes, isa.name(), traces);
  }

  Engine.Options options(Path folder) throws IOException {
    Backend backend =
        image.length == 0
            ? new Backend.Native()
            : new Backend.Enclave(
                EnclaveImage.read(Files.write(folder.resolve("image"), image)), onHardware);
    return new Engine.Options(backend, memoryBytes, isa, Optional.empty());
  }
}
