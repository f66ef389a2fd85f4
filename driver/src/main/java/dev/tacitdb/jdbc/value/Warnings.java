package dev.tacitdb.jdbc.value;

import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** A chain of warnings. */
public final class Warnings {
  private @Nullable SQLWarning first;
  private @Nullable SQLWarning last;

  public synchronized void add(SQLWarning warning) {
    if (last == null) {
      first = warning;
    } else {
      last.setNextWarning(warning);
    }
    last = warning;
  }

  public synchronized @Nullable SQLWarning first() {
    return first;
  }

  public synchronized void clear() {
    first = null;
    last = null;
  }
}
