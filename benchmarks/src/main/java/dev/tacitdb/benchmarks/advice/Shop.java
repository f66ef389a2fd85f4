package dev.tacitdb.benchmarks.advice;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A keyed workload: customers, who have two orders each, are looked up in several ways. */
record Shop(int customers) {
  static final List<String> TABLES = List.of("customer", "orders");

  void load(Connection connection) throws SQLException {
    Sql.run(
        connection,
        "CREATE TABLE customer (id INT PRIMARY KEY, mail TEXT NOT NULL, phone BIGINT, city INT)",
        "CREATE TABLE orders (id INT PRIMARY KEY, customer INT NOT NULL, cents BIGINT, state INT)");
    Sql.load(
        connection,
        "customer",
        4,
        IntStream.range(0, customers).mapToObj(id -> List.of(id, mail(id), phone(id), id % 50)));
    Sql.load(
        connection,
        "orders",
        4,
        IntStream.range(0, 2 * customers).mapToObj(id -> List.of(id, id % customers, 7L * id, 0)));
  }

  /** Each gives the same answer however often they all run. */
  List<String> statements() {
    List<String> statements = new ArrayList<>();
    add(statements, 20, id -> "SELECT id, city FROM customer WHERE mail = '" + mail(id) + "'");
    add(statements, 4, id -> "SELECT id FROM customer WHERE phone = " + phone(id));
    add(statements, 20, id -> "SELECT id, cents FROM orders WHERE customer = " + id);
    add(statements, 10, id -> "SELECT mail FROM customer WHERE id = " + id);
    add(statements, 4, id -> "UPDATE orders SET state = 1 WHERE id = " + id);
    add(statements, 1, id -> "SELECT count(*) FROM customer WHERE city = " + id % 50);
    return statements;
  }

  private void add(List<String> statements, int count, IntFunction<String> ofCustomer) {
    new SplittableRandom(statements.size())
        .ints(count, 0, customers)
        .mapToObj(ofCustomer)
        .forEach(statements::add);
  }

  private static String mail(int id) {
    return Integer.toHexString(id * 0x9E3779B1) + "@example.com";
  }

  private static long phone(int id) {
    return 10_000_000_000L + Integer.toUnsignedLong(id * 0x85EBCA6B);
  }
}
