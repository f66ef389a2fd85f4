package dev.tacitdb.benchmarks.keyed;

import dev.tacitdb.benchmarks.Task;
import java.sql.SQLException;

/** One statement on a random key, in autocommit, so that each write is made durable. */
enum Operation {
  SELECT("Select"),
  RANGE("Range of 50"),
  UPDATE("Update"),
  INSERT("Insert"),
  DELETE("Delete");

  final String title;

  Operation(String title) {
    this.title = title;
  }

  /** An insert is undone, and a delete prepared, outside the measured time. */
  Task on(Accounts accounts, int rows) {
    return new Task() {
      private long stored;

      @Override
      public void before() throws SQLException {
        stored = Accounts.storedId(rows);
        if (Operation.this == DELETE) {
          accounts.insert(stored + 1);
        }
      }

      @Override
      public void run() throws SQLException {
        switch (Operation.this) {
          case SELECT -> accounts.select(stored);
          case RANGE -> accounts.page(stored);
          case UPDATE -> accounts.update(stored);
          case INSERT -> accounts.insert(stored + 1);
          case DELETE -> accounts.delete(stored + 1);
        }
      }

      @Override
      public void after() throws SQLException {
        if (Operation.this == INSERT) {
          accounts.delete(stored + 1);
        }
      }
    };
  }
}
