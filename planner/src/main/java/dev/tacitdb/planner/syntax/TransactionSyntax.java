package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.SessionCommand;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statements that begin, steer and end a transaction, and those of settings. */
record TransactionSyntax(TokenReader reader) {
  private static final Set<String> FIRST_WORDS =
      Words.of("begin start commit end rollback abort savepoint release");
  private static final List<String> LEVELS =
      List.of("serializable", "repeatable read", "read committed", "read uncommitted");

  static boolean begins(Tokens tokens) {
    return FIRST_WORDS.contains(tokens.word(0)) || SettingSyntax.begins(tokens);
  }

  Statement parse() {
    Command command = command();
    reader.expectEnd();
    return new Statement.Direct(command);
  }

  private Command command() {
    if (reader.accept("savepoint")) {
      return new SessionCommand.Savepoint(reader.name());
    }
    if (reader.accept("release")) {
      return new SessionCommand.Release(savepointName());
    }
    if (reader.accept("set transaction")) {
      return modes(false);
    }
    if (reader.accept("set session characteristics as transaction")) {
      String readOnly = modes(false).readOnly().orElse(false).toString();
      return new SessionCommand.Set("default_transaction_read_only", readOnly, false, false);
    }
    return FIRST_WORDS.contains(reader.peek()) ? boundary() : new SettingSyntax(reader).parse();
  }

  private Command boundary() {
    String verb = reader.next();
    acceptAny(List.of("work", "transaction"));
    if (verb.equals("begin") || verb.equals("start")) {
      return reader.atEnd() ? Command.Transaction.BEGIN : modes(true);
    }
    if (verb.equals("rollback") && reader.accept("to")) {
      return new SessionCommand.RollBackTo(savepointName());
    }
    reader.refuse(List.of("and chain", "prepared"));
    reader.accept("and no chain");
    return verb.equals("commit") || verb.equals("end")
        ? Command.Transaction.COMMIT
        : Command.Transaction.ROLLBACK;
  }

  private String savepointName() {
    if (reader.nameFollows()) {
      reader.accept("savepoint");
    }
    return reader.name();
  }

  private SessionCommand.Modes modes(boolean begins) {
    Optional<Boolean> readOnly = Optional.empty();
    do {
      reader.refuse(List.of("snapshot"));
      boolean only = reader.accept("read only");
      if (only || reader.accept("read write")) {
        readOnly = Optional.of(only);
      } else if (!(reader.accept("isolation level")
          ? acceptAny(LEVELS)
          : acceptAny(List.of("deferrable", "not deferrable")))) {
        throw reader.expected("an isolation level, READ ONLY or READ WRITE");
      }
    } while (reader.accept(",") || !reader.atEnd());
    return new SessionCommand.Modes(begins, readOnly);
  }

  private boolean acceptAny(List<String> phrases) {
    return phrases.stream().anyMatch(reader::accept);
  }
}
