package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.access.Privilege;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses GRANT and REVOKE. */
final class GrantSyntax {
  /** PostgreSQL's privileges on other things than tables. */
  private static final Set<String> OTHER_PRIVILEGES =
      Words.of("usage create connect temporary temp execute set");

  private static final List<String> UNSUPPORTED_OBJECTS =
      Words.phrases(
          "all functions, all procedures, all routines, foreign data wrapper,"
              + " foreign server, large object");

  /** Each can also be a table's name, and is one unless another name follows. */
  private static final Set<String> OBJECT_KINDS =
      Words.of(
          "database domain function language parameter procedure routine schema"
              + " tablespace type");

  private final TokenReader reader;
  private final String currentUser;
  private final boolean revokes;

  GrantSyntax(TokenReader reader, String currentUser) {
    this.reader = reader;
    this.currentUser = currentUser;
    revokes = reader.at("revoke");
  }

  static boolean begins(Tokens tokens) {
    return tokens.word(0).equals("grant") || tokens.word(0).equals("revoke");
  }

  Statement parse() {
    reader.next();
    reader.refuse(List.of("grant option for", "admin option for"));
    boolean all = reader.accept("all privileges") || reader.accept("all");
    List<String> privileges = all ? List.of() : reader.list(this::privilege);
    if (reader.at("(")) {
      throw Refusal.unsupported("A privilege on columns");
    }
    if (reader.at(preposition())) {
      throw Refusal.unsupported("Membership of a role");
    }
    reader.expect("on");
    reader.refuse(UNSUPPORTED_OBJECTS);
    if (reader.accept("all tables in schema")) {
      reader.list(this::schema);
      return finish(onTables(privileges), new Statement.AllTables());
    }
    if (reader.accept("all sequences in schema")) {
      reader.list(this::schema);
      return finish(onSequences(privileges), new Statement.Sequences(List.of()));
    }
    if (reader.at("sequence") && reader.nameFollows()) {
      reader.expect("sequence");
      return finish(
          onSequences(privileges), new Statement.Sequences(reader.list(reader::relation)));
    }
    String kind = reader.peek();
    if (OBJECT_KINDS.contains(kind) && reader.nameFollows()) {
      return onOther(kind, privileges);
    }
    reader.accept("table");
    return finish(onTables(privileges), new Statement.NamedTables(reader.list(this::table)));
  }

  /** Everyone may use the one schema, so granting that only checks that the users exist. */
  private Statement onOther(String kind, List<String> privileges) {
    if (revokes || !kind.equals("schema") || !privileges.equals(List.of("usage"))) {
      throw new Refusal(
          SqlState.FEATURE_NOT_SUPPORTED,
          "This privilege on a %s is not supported. Only tables and sequences have privileges, and every user may connect"
              .formatted(kind.toUpperCase(Locale.ROOT)));
    }
    reader.expect(kind);
    reader.list(this::schema);
    return finish(Set.of(), new Statement.NamedTables(List.of()));
  }

  private Statement finish(Set<Privilege> privileges, Statement.Tables tables) {
    reader.expect(preposition());
    List<String> users = reader.list(this::grantee);
    reader.refuse(List.of("with grant option", "granted by"));
    // Nothing depends on a privilege, since nobody can pass one on.
    if (revokes && !reader.accept("cascade")) {
      reader.accept("restrict");
    }
    reader.expectEnd();
    return new Statement.Grant(revokes, privileges, tables, users);
  }

  private String preposition() {
    return revokes ? "from" : "to";
  }

  private String privilege() {
    for (String reserved : List.of("select", "references", "create")) {
      if (reader.accept(reserved)) {
        return reserved;
      }
    }
    return reader.name();
  }

  private String grantee() {
    reader.accept("group");
    return UserSyntax.user(reader, currentUser);
  }

  private String schema() {
    String name = reader.name();
    Names.requirePublic(name);
    return name;
  }

  private SqlIdentifier table() {
    List<String> names = new ArrayList<>();
    do {
      names.add(reader.name());
    } while (reader.accept("."));
    return new SqlIdentifier(names, SqlParserPos.ZERO);
  }

  /** No names mean ALL. */
  private static Set<Privilege> onTables(List<String> names) {
    return names.isEmpty()
        ? EnumSet.allOf(Privilege.class)
        : EnumSet.copyOf(names.stream().map(GrantSyntax::onTable).toList());
  }

  /** USAGE has the bit that INSERT has on a table. */
  private static Set<Privilege> onSequences(List<String> names) {
    Set<Privilege> privileges = EnumSet.noneOf(Privilege.class);
    for (String name : names.isEmpty() ? List.of("select", "usage", "update") : names) {
      privileges.add(
          switch (name) {
            case "select" -> Privilege.SELECT;
            case "usage" -> Privilege.INSERT;
            case "update" -> Privilege.UPDATE;
            default ->
                throw new Refusal(
                    SqlState.INVALID_GRANT_OPERATION,
                    "A sequence has no privilege \"" + name + "\"");
          });
    }
    return privileges;
  }

  private static Privilege onTable(String name) {
    SqlState unknown =
        OTHER_PRIVILEGES.contains(name) ? SqlState.INVALID_GRANT_OPERATION : SqlState.SYNTAX_ERROR;
    return Arrays.stream(Privilege.values())
        .filter(privilege -> privilege.name().toLowerCase(Locale.ROOT).equals(name))
        .findAny()
        .orElseThrow(() -> new Refusal(unknown, "A table has no privilege \"" + name + "\""));
  }
}
