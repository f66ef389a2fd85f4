package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.settings.Settings;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** What a connection's statements can ask about it: its user, its settings and the time. */
public final class Environment {
  private final String user;
  private final Settings settings = new Settings();
  private Instant transactionStart = Instant.now();
  private Instant statementStart = transactionStart;

  public Environment(String user) {
    this.user = user;
  }

  public String user() {
    return user;
  }

  public Settings settings() {
    return settings;
  }

  public ZoneId zone() {
    return settings.zone();
  }

  /** A transaction begins, and the time stands still until the next. */
  public void restartClock() {
    startStatement();
    transactionStart = statementStart;
  }

  /** A statement begins, within a transaction. */
  public void startStatement() {
    statementStart = Instant.now();
  }

  /** The start of the transaction, in the session's zone. */
  public ZonedDateTime now() {
    return inMicros(transactionStart).atZone(zone());
  }

  Instant statementStart() {
    return inMicros(statementStart);
  }

  private static Instant inMicros(Instant time) {
    return time.truncatedTo(ChronoUnit.MICROS);
  }
}
