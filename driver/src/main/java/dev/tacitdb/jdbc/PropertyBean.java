package dev.tacitdb.jdbc;

import dev.tacitdb.driver.url.ConnectionProperty;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Each connection property as a bean's, in the text that a URL would give it. */
public abstract class PropertyBean implements Serializable {
  private static final long serialVersionUID = 1;

  private final EnumMap<ConnectionProperty, @Nullable String> values =
      new EnumMap<>(ConnectionProperty.class);

  PropertyBean() {}

  /** Those that are set. */
  final Properties toProperties() {
    var properties = new Properties();
    values.forEach((property, value) -> properties.compute(property.key(), (key, none) -> value));
    return properties;
  }

  public @Nullable String getAttestation() {
    return values.get(ConnectionProperty.ATTESTATION);
  }

  public void setAttestation(@Nullable String value) {
    values.put(ConnectionProperty.ATTESTATION, value);
  }

  public @Nullable String getMrenclave() {
    return values.get(ConnectionProperty.MRENCLAVE);
  }

  public void setMrenclave(@Nullable String value) {
    values.put(ConnectionProperty.MRENCLAVE, value);
  }

  public @Nullable String getMrsigner() {
    return values.get(ConnectionProperty.MRSIGNER);
  }

  public void setMrsigner(@Nullable String value) {
    values.put(ConnectionProperty.MRSIGNER, value);
  }

  public @Nullable String getProductId() {
    return values.get(ConnectionProperty.PRODUCT_ID);
  }

  public void setProductId(@Nullable String value) {
    values.put(ConnectionProperty.PRODUCT_ID, value);
  }

  public @Nullable String getMinSvn() {
    return values.get(ConnectionProperty.MIN_SVN);
  }

  public void setMinSvn(@Nullable String value) {
    values.put(ConnectionProperty.MIN_SVN, value);
  }

  public @Nullable String getTcb() {
    return values.get(ConnectionProperty.TCB);
  }

  public void setTcb(@Nullable String value) {
    values.put(ConnectionProperty.TCB, value);
  }

  public @Nullable String getAllowDebug() {
    return values.get(ConnectionProperty.ALLOW_DEBUG);
  }

  public void setAllowDebug(@Nullable String value) {
    values.put(ConnectionProperty.ALLOW_DEBUG, value);
  }

  public @Nullable String getUser() {
    return values.get(ConnectionProperty.USER);
  }

  public void setUser(@Nullable String value) {
    values.put(ConnectionProperty.USER, value);
  }

  public @Nullable String getPassword() {
    return values.get(ConnectionProperty.PASSWORD);
  }

  public void setPassword(@Nullable String value) {
    values.put(ConnectionProperty.PASSWORD, value);
  }

  public @Nullable String getKeyFile() {
    return values.get(ConnectionProperty.KEY_FILE);
  }

  public void setKeyFile(@Nullable String value) {
    values.put(ConnectionProperty.KEY_FILE, value);
  }

  public @Nullable String getPassphrase() {
    return values.get(ConnectionProperty.PASSPHRASE);
  }

  public void setPassphrase(@Nullable String value) {
    values.put(ConnectionProperty.PASSPHRASE, value);
  }

  public @Nullable String getKeyStore() {
    return values.get(ConnectionProperty.KEY_STORE);
  }

  public void setKeyStore(@Nullable String value) {
    values.put(ConnectionProperty.KEY_STORE, value);
  }

  public @Nullable String getKeyStorePassword() {
    return values.get(ConnectionProperty.KEY_STORE_PASSWORD);
  }

  public void setKeyStorePassword(@Nullable String value) {
    values.put(ConnectionProperty.KEY_STORE_PASSWORD, value);
  }

  public @Nullable String getKeyAlias() {
    return values.get(ConnectionProperty.KEY_ALIAS);
  }

  public void setKeyAlias(@Nullable String value) {
    values.put(ConnectionProperty.KEY_ALIAS, value);
  }

  public @Nullable String getCreate() {
    return values.get(ConnectionProperty.CREATE);
  }

  public void setCreate(@Nullable String value) {
    values.put(ConnectionProperty.CREATE, value);
  }

  public @Nullable String getSetupToken() {
    return values.get(ConnectionProperty.SETUP_TOKEN);
  }

  public void setSetupToken(@Nullable String value) {
    values.put(ConnectionProperty.SETUP_TOKEN, value);
  }

  public @Nullable String getTrustFile() {
    return values.get(ConnectionProperty.TRUST_FILE);
  }

  public void setTrustFile(@Nullable String value) {
    values.put(ConnectionProperty.TRUST_FILE, value);
  }

  public @Nullable String getAcceptRestore() {
    return values.get(ConnectionProperty.ACCEPT_RESTORE);
  }

  public void setAcceptRestore(@Nullable String value) {
    values.put(ConnectionProperty.ACCEPT_RESTORE, value);
  }

  public @Nullable String getConnectTimeout() {
    return values.get(ConnectionProperty.CONNECT_TIMEOUT);
  }

  public void setConnectTimeout(@Nullable String value) {
    values.put(ConnectionProperty.CONNECT_TIMEOUT, value);
  }

  public @Nullable String getSocketTimeout() {
    return values.get(ConnectionProperty.SOCKET_TIMEOUT);
  }

  public void setSocketTimeout(@Nullable String value) {
    values.put(ConnectionProperty.SOCKET_TIMEOUT, value);
  }

  public @Nullable String getLockTimeout() {
    return values.get(ConnectionProperty.LOCK_TIMEOUT);
  }

  public void setLockTimeout(@Nullable String value) {
    values.put(ConnectionProperty.LOCK_TIMEOUT, value);
  }

  public @Nullable String getMode() {
    return values.get(ConnectionProperty.MODE);
  }

  public void setMode(@Nullable String value) {
    values.put(ConnectionProperty.MODE, value);
  }

  public @Nullable String getMaxResultRows() {
    return values.get(ConnectionProperty.MAX_RESULT_ROWS);
  }

  public void setMaxResultRows(@Nullable String value) {
    values.put(ConnectionProperty.MAX_RESULT_ROWS, value);
  }

  public @Nullable String getMaxJoinRows() {
    return values.get(ConnectionProperty.MAX_JOIN_ROWS);
  }

  public void setMaxJoinRows(@Nullable String value) {
    values.put(ConnectionProperty.MAX_JOIN_ROWS, value);
  }

  public @Nullable String getMaxClientRows() {
    return values.get(ConnectionProperty.MAX_CLIENT_ROWS);
  }

  public void setMaxClientRows(@Nullable String value) {
    values.put(ConnectionProperty.MAX_CLIENT_ROWS, value);
  }

  public @Nullable String getDistribute() {
    return values.get(ConnectionProperty.DISTRIBUTE);
  }

  public void setDistribute(@Nullable String value) {
    values.put(ConnectionProperty.DISTRIBUTE, value);
  }
}
