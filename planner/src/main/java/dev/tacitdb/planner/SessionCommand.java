package dev.tacitdb.planner;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The statements that steer a session, besides the plain beginning and end of a transaction. */
public sealed interface SessionCommand extends Command {
  /** In place of a setting's name. */
  String ALL = "all";

  default boolean givesRows() {
    return false;
  }

  record Savepoint(String name) implements SessionCommand {}

  record Release(String name) implements SessionCommand {}

  record RollBackTo(String name) implements SessionCommand {}

  /** BEGIN with options, or SET TRANSACTION. Every isolation level means SERIALIZABLE. */
  record Modes(boolean begins, Optional<Boolean> readOnly) implements SessionCommand {}

  /** What {@link dev.tacitdb.planner.settings.Settings} runs. */
  sealed interface OfSettings extends SessionCommand {}

  /**
   * SET, RESET or set_config.
   *
   * @param value null for the default
   */
  record Set(String name, @Nullable String value, boolean local, boolean givesRows)
      implements OfSettings {}

  record Show(String name) implements OfSettings {
    @Override
    public boolean givesRows() {
      return true;
    }
  }
}
