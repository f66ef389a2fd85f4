package dev.tacitdb.cli;

import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.keys.Hidden;
import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.KeyStoreEntry;
import dev.tacitdb.driver.keys.OwnerSecret;
import dev.tacitdb.driver.keys.Passphrase;
import dev.tacitdb.driver.login.KeyRotation;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Gives a database a new key, and its owner a new secret. */
@Command(
    name = "rotate-key",
    description = {
      "Encrypt a database again, under a new key.",
      "With no --new option, the URL's key file gets a new secret."
    },
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class RotateKeyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl owner;

  @Option(
      names = "--new-key-file",
      paramLabel = "FILE",
      description = "Change to this key file, made if need be.")
  @Nullable Path keyFile;

  @Option(
      names = "--new-passphrase",
      arity = "0",
      description = "Change to a passphrase, from TACIT_NEW_PASSPHRASE or the terminal.")
  boolean passphrase;

  @Option(
      names = "--new-key-store",
      paramLabel = "FILE",
      description =
          "Change to this key store, made if need be. Its password comes from"
              + " TACIT_NEW_KEY_STORE_PASSWORD or the terminal.")
  @Nullable Path keyStore;

  @Option(
      names = "--new-key-alias",
      paramLabel = "NAME",
      description = "The key's name in that store. Default: " + KeyStoreEntry.DEFAULT_ALIAS + ".")
  @Nullable String alias;

  @Override
  public Integer call() throws IOException, SQLException {
    checkOptions();
    var rotation = new KeyRotation(owner.ofOwner(), Attestor.intel());
    Optional<OwnerSecret> next = nextSecret();
    PrintWriter out = spec.commandLine().getOut();
    KeyRotation.Outcome outcome = next.isPresent() ? rotation.to(next.get()) : rotation.inPlace();
    out.println("The key is rotated. Back up the new secret.");
    outcome.retired().ifPresent(path -> out.println("The old secret is in " + path + "."));
    if (outcome.revokedAll()) {
      out.println(
          "All users are dropped, since a host may have known the old key. Make them again.");
    }
    out.println("Copies of the data from before now still open with the old secret.");
    return CommandLine.ExitCode.OK;
  }

  private void checkOptions() {
    if (Stream.of(keyFile != null, passphrase, keyStore != null).filter(set -> set).count() > 1) {
      throw new ParameterException(
          spec.commandLine(),
          "Give only one of --new-key-file, --new-passphrase and --new-key-store");
    }
    if (alias != null && keyStore == null) {
      throw new ParameterException(spec.commandLine(), "--new-key-alias needs --new-key-store");
    }
  }

  private Optional<OwnerSecret> nextSecret() throws IOException {
    if (passphrase) {
      return Optional.of(new Passphrase(new Hidden(SecretInput.NEW_PASSPHRASE.read())));
    }
    if (keyStore != null) {
      return Optional.of(
          new KeyStoreEntry(
              keyStore.toAbsolutePath(),
              new Hidden(SecretInput.NEW_KEY_STORE_PASSWORD.read()),
              Objects.requireNonNullElse(alias, KeyStoreEntry.DEFAULT_ALIAS)));
    }
    return Optional.ofNullable(keyFile).map(path -> new KeyFile(path.toAbsolutePath()));
  }
}
