package dev.tacitdb.cli;

import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.login.Login;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Decides whether a server on SGX can restart without its owner. */
@Command(
    name = "seal-key",
    description = "Seal the key to the enclave and its processor, so that it restarts unattended.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class SealKeyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin DatabaseUrl owner;

  @Option(names = "--remove", description = "Remove the sealed key instead.")
  boolean remove;

  @Override
  public Integer call() throws IOException, SQLException {
    try (EngineChannel channel = Login.to(owner.ofOwner(), Attestor.intel()).channel()) {
      channel.call(new Request.SealKey(!remove)).header(Reply.Done.class);
    }
    spec.commandLine()
        .getOut()
        .println(
            remove
                ? "The files hold no sealed key. The host may have kept a copy, which rotate-key makes useless for new data."
                : "The key is sealed. Users can log in after a restart, without the owner.");
    return CommandLine.ExitCode.OK;
  }
}
