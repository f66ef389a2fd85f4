package dev.tacitdb.server.files;

import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;

/** Names such as {@code segment-12}. */
public final class FileNames {
  private FileNames() {}

  public static String of(FileId file) {
    return prefix(file.kind()) + Long.toUnsignedString(file.number());
  }

  /** Empty for a name that no stored file has. */
  static Optional<FileId> parse(String name) {
    for (FileKind kind : EnumSet.complementOf(EnumSet.of(FileKind.BLOCK))) {
      if (name.startsWith(prefix(kind))) {
        try {
          long number = Long.parseUnsignedLong(name.substring(prefix(kind).length()));
          return Optional.of(new FileId(kind, number)).filter(file -> of(file).equals(name));
        } catch (NumberFormatException notOurs) {
          return Optional.empty();
        }
      }
    }
    return Optional.empty();
  }

  private static String prefix(FileKind kind) {
    return kind.name().toLowerCase(Locale.ROOT) + "-";
  }
}
