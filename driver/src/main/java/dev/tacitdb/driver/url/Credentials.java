package dev.tacitdb.driver.url;

import static dev.tacitdb.driver.url.ConnectionProperty.KEY_ALIAS;
import static dev.tacitdb.driver.url.ConnectionProperty.KEY_FILE;
import static dev.tacitdb.driver.url.ConnectionProperty.KEY_STORE;
import static dev.tacitdb.driver.url.ConnectionProperty.KEY_STORE_PASSWORD;
import static dev.tacitdb.driver.url.ConnectionProperty.PASSPHRASE;
import static dev.tacitdb.driver.url.ConnectionProperty.PASSWORD;
import static dev.tacitdb.driver.url.ConnectionProperty.SETUP_TOKEN;
import static dev.tacitdb.driver.url.ConnectionProperty.USER;

import dev.tacitdb.driver.keys.Hidden;
import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.KeyStoreEntry;
import dev.tacitdb.driver.keys.OwnerSecret;
import dev.tacitdb.driver.keys.Passphrase;
import dev.tacitdb.driver.keys.ProcessSecret;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.protocol.SqlState;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

/** Who connects, and their proof. */
public sealed interface Credentials {
  String name();

  record Owner(OwnerSecret secret, Hidden setupToken) implements Credentials {
    @Override
    public String name() {
      return UserNames.OWNER;
    }
  }

  record User(String name, Hidden password) implements Credentials {}

  /** A user's name wins over the owner's properties, so that one URL can serve both. */
  static Credentials of(PropertyValues values, Location location) throws SQLException {
    String name = values.text(USER).orElse(UserNames.OWNER);
    if (!name.equals(UserNames.OWNER)) {
      return new User(name, values.hidden(PASSWORD));
    }
    if (values.has(PASSWORD)) {
      throw SqlState.INVALID_AUTHORIZATION.exception(
          "A password needs the name of a user. The owner has none, and gives keyFile, passphrase or keyStore");
    }
    return new Owner(secret(values, location), values.hidden(SETUP_TOKEN));
  }

  private static OwnerSecret secret(PropertyValues values, Location location) throws SQLException {
    if (Stream.of(KEY_FILE, PASSPHRASE, KEY_STORE).filter(values::has).count() > 1) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "Give only one of keyFile, passphrase and keyStore");
    }
    values.requireWith(KEY_STORE, KEY_STORE_PASSWORD);
    values.requireWith(KEY_STORE_PASSWORD, KEY_STORE);
    values.requireWith(KEY_ALIAS, KEY_STORE);
    if (values.has(PASSPHRASE)) {
      return new Passphrase(values.hidden(PASSPHRASE));
    }
    Optional<Path> store = values.path(KEY_STORE);
    if (store.isPresent()) {
      String alias = values.text(KEY_ALIAS).orElse(KeyStoreEntry.DEFAULT_ALIAS);
      return new KeyStoreEntry(store.get(), values.hidden(KEY_STORE_PASSWORD), alias);
    }
    Optional<Path> file =
        values.has(KEY_FILE) ? values.path(KEY_FILE) : Home.fileOf(location, ".key");
    return file.isPresent() ? new KeyFile(file.get()) : new ProcessSecret();
  }
}
