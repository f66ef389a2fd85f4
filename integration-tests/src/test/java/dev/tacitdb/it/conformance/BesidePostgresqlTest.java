package dev.tacitdb.it.conformance;

import dev.tacitdb.benchmarks.LocalPostgres;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Gives a class of tests a PostgreSQL of its own to compare with. */
abstract class BesidePostgresqlTest {
  static LocalPostgres postgres;

  @BeforeAll
  static void start() throws IOException {
    postgres = new LocalPostgres("fsync=off", "jit=off");
  }

  @AfterAll
  static void stop() throws IOException {
    postgres.close();
  }
}
