package dev.tacitdb.cli;

import java.io.Console;
import java.io.IOException;
import java.util.Optional;

/** A secret from the environment or the terminal. Other users can read a command's arguments. */
enum SecretInput {
  PASSWORD("Password", false),
  PASSPHRASE("Passphrase", false),
  NEW_PASSPHRASE("New passphrase", true),
  KEY_STORE_PASSWORD("Key store's password", false),
  NEW_KEY_STORE_PASSWORD("New key store's password", true);

  private final String prompt;
  private final boolean askTwice;

  SecretInput(String prompt, boolean askTwice) {
    this.prompt = prompt;
    this.askTwice = askTwice;
  }

  String read() throws IOException {
    String variable = "TACIT_" + name();
    Optional<String> set = Optional.ofNullable(System.getenv(variable));
    String secret = set.isPresent() ? set.get() : typed(variable);
    if (secret.isEmpty()) {
      throw new IOException(prompt + " is empty");
    }
    return secret;
  }

  @SuppressWarnings("SystemConsoleNull") // Where it is never null, the read gives nothing.
  private String typed(String variable) throws IOException {
    Console terminal = System.console();
    if (terminal == null) {
      throw new IOException("There is no terminal to ask on. Set " + variable);
    }
    String secret = ask(terminal, prompt);
    if (askTwice && !secret.equals(ask(terminal, "Again"))) {
      throw new IOException("The two differ. Nothing has changed");
    }
    return secret;
  }

  private static String ask(Console terminal, String prompt) {
    char[] answer = terminal.readPassword("%s: ", prompt);
    return answer == null ? "" : new String(answer);
  }
}
