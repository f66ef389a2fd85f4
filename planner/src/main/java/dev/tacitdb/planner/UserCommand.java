package dev.tacitdb.planner;

import dev.tacitdb.planner.access.Password;
import java.util.List;
import java.util.Optional;

/** A change to the users or their privileges. */
public sealed interface UserCommand extends Command {
  /** A user without a password cannot log in. */
  record Create(String name, Optional<Password> password) implements UserCommand {}

  record SetPassword(String name, Optional<Password> password) implements UserCommand {}

  record Rename(String name, String newName) implements UserCommand {}

  /** Whether the user may run statements only in padded mode. */
  record SetMode(String name, boolean padded) implements UserCommand {}

  record Drop(List<String> names, boolean ifExists) implements UserCommand {}

  /**
   * A GRANT or a REVOKE.
   *
   * @param given the bits of privileges
   * @param taken likewise
   * @param users among which may be "public"
   */
  record Grant(long schemaVersion, List<Integer> tables, int given, int taken, List<String> users)
      implements UserCommand {}
}
