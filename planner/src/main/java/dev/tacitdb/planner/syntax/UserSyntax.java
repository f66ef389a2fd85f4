package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.UserCommand;
import dev.tacitdb.planner.access.Password;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Parses CREATE, ALTER and DROP USER, which PostgreSQL also spells with ROLE. */
final class UserSyntax {
  private static final Set<String> VERBS = Words.of("create alter drop");
  private static final Set<String> NOUNS = Words.of("user role");

  /** These hold for every user, so asking for one changes nothing. */
  private static final Set<String> CONSTANT_OPTIONS =
      Words.of("login inherit nosuperuser nocreatedb nocreaterole noreplication nobypassrls");

  private static final List<String> UNSUPPORTED_OPTIONS =
      Words.phrases(
          "superuser, createdb, createrole, replication, bypassrls, nologin, noinherit, sysid,"
              + " connection limit, valid until, in role, in group, in database, role, admin, user,"
              + " unencrypted password, set, reset");

  private final TokenReader reader;
  private final String currentUser;
  private final Set<String> options = new HashSet<>();
  private Optional<Password> password = Optional.empty();

  UserSyntax(TokenReader reader, String currentUser) {
    this.reader = reader;
    this.currentUser = currentUser;
  }

  static boolean begins(Tokens tokens) {
    return VERBS.contains(tokens.word(0)) && NOUNS.contains(tokens.word(1));
  }

  Statement parse() {
    reader.refuse(List.of("create user mapping for", "alter user all", "alter role all"));
    String verb = reader.next();
    boolean mayLogIn = reader.at("user");
    reader.next();
    UserCommand command =
        switch (verb) {
          case "create" -> create(mayLogIn);
          case "alter" -> alter();
          default -> drop();
        };
    reader.expectEnd();
    return new Statement.Direct(command);
  }

  /** A user's name, PUBLIC, or a word for the current user. */
  static String user(TokenReader reader, String currentUser) {
    if (atCurrentUser(reader)) {
      reader.next();
      return currentUser;
    }
    String name = reader.name();
    if (name.equals("none")) {
      throw UserNames.reserved(name);
    }
    return name;
  }

  private static boolean atCurrentUser(TokenReader reader) {
    return !reader.at("user") && Keywords.CURRENT_USER.contains(reader.peek());
  }

  private UserCommand create(boolean mayLogIn) {
    String name = newName();
    readOptions();
    if (!mayLogIn && !options.contains("login")) {
      throw Refusal.unsupported("A role without LOGIN");
    }
    return new UserCommand.Create(name, password);
  }

  private UserCommand alter() {
    boolean named = !atCurrentUser(reader);
    String name = user(reader, currentUser);
    if (reader.accept("rename to")) {
      if (!named || name.equals(UserNames.PUBLIC)) {
        throw new Refusal(SqlState.RESERVED_NAME, "RENAME needs a user's own name");
      }
      refuseForOwner(name, "The owner cannot be renamed");
      return new UserCommand.Rename(name, newName());
    }
    if (reader.at("set mode") || reader.at("reset mode")) {
      refuseForOwner(name, "The owner chooses a mode in the URL. A table can require one of all");
      return new UserCommand.SetMode(name, requiresPadded());
    }
    readOptions();
    if (!options.contains("password")) {
      throw Refusal.unsupported("ALTER USER without PASSWORD, RENAME TO or SET mode");
    }
    refuseForOwner(name, "The owner has a key and no password. Change it with tacit rotate-key");
    return new UserCommand.SetPassword(name, password);
  }

  private boolean requiresPadded() {
    if (reader.accept("reset mode")) {
      return false;
    }
    reader.expect("set mode");
    if (!reader.accept("to")) {
      reader.expect("=");
    }
    return !reader.accept("default") && new OptionSyntax(reader).isPadded();
  }

  private UserCommand drop() {
    boolean ifExists = reader.accept("if exists");
    return new UserCommand.Drop(reader.list(this::droppedName), ifExists);
  }

  private String droppedName() {
    boolean named = !atCurrentUser(reader);
    String name = user(reader, currentUser);
    if (!named || name.equals(UserNames.PUBLIC)) {
      throw new Refusal(SqlState.INVALID_PARAMETER_VALUE, "DROP USER needs a user's own name");
    }
    if (isOwnerOfSession(name)) {
      throw new Refusal(SqlState.OBJECT_IN_USE, "The owner cannot be dropped");
    }
    return name;
  }

  private String newName() {
    if (atCurrentUser(reader)) {
      throw UserNames.reserved(reader.peek().toUpperCase(Locale.ROOT));
    }
    return UserNames.available(user(reader, currentUser));
  }

  private void readOptions() {
    reader.accept("with");
    while (!reader.atEnd()) {
      reader.refuse(UNSUPPORTED_OPTIONS);
      String option = reader.peek();
      if (reader.accept("password null")) {
        note("password");
      } else if (reader.accept("password") || reader.accept("encrypted password")) {
        note("password");
        password = Password.of(reader.string());
      } else if (CONSTANT_OPTIONS.contains(option)) {
        note(option);
        reader.expect(option);
      } else {
        throw reader.expected("PASSWORD or another option");
      }
    }
  }

  private void note(String option) {
    if (!options.add(option)) {
      throw new Refusal(SqlState.SYNTAX_ERROR, option.toUpperCase(Locale.ROOT) + " is given twice");
    }
  }

  private void refuseForOwner(String name, String message) {
    if (isOwnerOfSession(name)) {
      throw new Refusal(SqlState.FEATURE_NOT_SUPPORTED, message);
    }
  }

  /** Anyone else who names the owner lacks the privilege, which the engine tells them. */
  private boolean isOwnerOfSession(String name) {
    return name.equals(UserNames.OWNER) && name.equals(currentUser);
  }
}
