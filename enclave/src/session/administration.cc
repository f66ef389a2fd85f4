#include "session/administration.h"

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "plan/parse.h"

namespace tacit {
namespace {

Outcome ChangeRoster(const Statement& statement,
                     const std::function<void(Roster&, Faults&)>& change) {
  statement.Lock({kSchemaLock});
  Roster roster = statement.transaction.roster();
  Faults& faults = statement.context.faults();
  change(roster, faults);
  if (!statement.context.Reveal(faults.any(), Reason::kWriteFailed)) {
    statement.transaction.SetRoster(std::move(roster));
  }
  return {};
}

// The slow hash comes before the lock, so that nobody waits for it.
std::pair<Name, Verifier> TakeNewPassword(Request& request, uint32_t password_rounds) {
  const Credentials credentials = TakeCredentials(request);
  return {credentials.name, Verifier::Of(credentials.proof, password_rounds)};
}

}  // namespace

Outcome RunCreateUser(const Statement& statement, uint32_t password_rounds) {
  statement.principal.RequireOwner("create users");
  const auto user = TakeNewPassword(statement.request, password_rounds);
  return ChangeRoster(statement, [&](Roster& roster, Faults& faults) {
    roster.Add(faults, user.first, user.second);
  });
}

Outcome RunSetPassword(const Statement& statement, uint32_t password_rounds) {
  // An open transaction would keep the schema's lock, and so keep the owner from revoking anything.
  if (!statement.principal.is_owner() && !statement.commits_at_once) {
    throw Error(sqlstate::kActiveTransaction,
                "A user cannot change a password inside a transaction. Turn autocommit on.");
  }
  const auto user = TakeNewPassword(statement.request, password_rounds);
  return ChangeRoster(statement, [&](Roster& roster, Faults& faults) {
    statement.principal.RequireNamed(statement.context, user.first);
    roster.SetVerifier(faults, user.first, user.second);
  });
}

Outcome RunRenameUser(const Statement& statement) {
  statement.principal.RequireOwner("rename users");
  BodyReader body(statement.request, 2 * sizeof(Name));
  const auto name = body.Take<Name>();
  const auto new_name = body.Take<Name>();
  return ChangeRoster(
      statement, [&](Roster& roster, Faults& faults) { roster.Rename(faults, name, new_name); });
}

Outcome RunSetUserMode(const Statement& statement) {
  statement.principal.RequireOwner("set a user's mode");
  BodyReader body(statement.request, sizeof(Name) + sizeof(Word));
  const auto name = body.Take<Name>();
  const auto must_pad = body.Take<Word>();
  return ChangeRoster(statement, [&](Roster& roster, Faults& faults) {
    roster.SetMustPad(faults, name, must_pad);
  });
}

Outcome RunDropUser(const Statement& statement) {
  statement.principal.RequireOwner("drop users");
  const auto name = BodyReader(statement.request, sizeof(Name)).Take<Name>();
  return ChangeRoster(statement,
                      [&](Roster& roster, Faults& faults) { roster.Remove(faults, name); });
}

Outcome RunGrant(const Statement& statement) {
  statement.principal.RequireOwner("grant and revoke privileges");
  Request& request = statement.request;
  const size_t users = request.header["users"].Natural(kMaxBodyBytes / sizeof(Name));
  if (users > kMaxUsers + 1) {
    throw Error(sqlstate::kLimitExceeded,
                "A GRANT or REVOKE can name at most " + std::to_string(kMaxUsers) + " users");
  }
  BodyReader body(request, 2 * sizeof(Privileges) + users * sizeof(Name));
  const auto given = body.Take<Privileges>();
  const auto taken = body.Take<Privileges>();
  std::vector<Name> names(users);
  for (Name& name : names) name = body.Take<Name>();
  const std::vector<TableId> tables = NamedTables(request);
  return ChangeRoster(statement, [&](Roster& roster, Faults& faults) {
    statement.RequireSchema(ParseSchemaVersion(request.header));
    for (const TableId id : tables) statement.transaction.RequireExists(id);
    roster.Grant(faults, tables, names, given, taken);
  });
}

Outcome RunRotateKey(const Statement& statement, Database& database) {
  statement.principal.RequireOwner("rotate the key");
  const Digest salt = ParseKeySalt(statement.request);
  const SaltedKey key{BodyReader(statement.request, sizeof(Key)).TakeKey(), salt};
  const auto access = statement.request.header["revokeAll"].Boolean() ? Database::Access::kRevoke
                                                                      : Database::Access::kKeep;
  // In two steps, since tables can come and go until the schema is locked.
  statement.Lock({kSchemaLock});
  statement.Lock(statement.transaction.TableIds());
  database.RotateKey(statement.context, key, access);
  statement.principal.FollowKey();
  return {};
}

Outcome RunSealKey(const Statement& statement, Database& database) {
  statement.principal.RequireOwner("seal the key");
  const bool sealed = statement.request.header["sealed"].Boolean();
  statement.Lock({kSchemaLock});
  database.SetSealed(statement.context, sealed);
  return {};
}

}  // namespace tacit
