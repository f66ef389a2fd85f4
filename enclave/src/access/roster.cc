#include "access/roster.h"

#include <string>

#include "platform/error.h"
#include "platform/secret_bytes.h"

namespace tacit {
namespace {

constexpr Name kPublicName{'p', 'u', 'b', 'l', 'i', 'c'};
constexpr size_t kPublic = 0;

// For each user, whether it is one of those that are meant.
using Matches = std::vector<SecretBool>;

SecretBool Any(const Matches& matches) {
  SecretBool any;
  for (const SecretBool match : matches) any = any | match;
  return any;
}

// Never "public".
template <typename Field>
Matches Match(const std::vector<User>& users, Field User::*field, const Field& value) {
  Matches matches(users.size());
  for (size_t i = kPublic + 1; i < users.size(); ++i) matches[i] = Same(users[i].*field, value);
  return matches;
}

Matches MatchGrantee(const std::vector<User>& users, const Name& name) {
  Matches matches = Match(users, &User::name, name);
  matches[kPublic] = Same(name, kPublicName);
  return matches;
}

Matches MatchExisting(Faults& faults, const std::vector<User>& users, const Name& name) {
  Matches matches = Match(users, &User::name, name);
  faults.Raise(!Any(matches), Fault::kUnknownUser);
  return matches;
}

Privileges HeldBy(const Matches& matches, const std::vector<Privileges>& granted) {
  Privileges held = 0;
  for (size_t i = 0; i < granted.size(); ++i) held |= matches[i].word_mask() & granted[i];
  return held;
}

template <typename Entry>
void EraseMatch(const Matches& matches, std::vector<Entry>& entries) {
  SecretBool passed;
  for (size_t i = 0; i + 1 < entries.size(); ++i) {
    passed = passed | matches[i];
    CopyIf(passed, entries[i + 1], entries[i]);
  }
  entries.pop_back();
}

Privileges WithImplied(Privileges held) {
  const auto with_any = [&](Privileges some, Privileges implied) {
    return SecretBool::Nonzero(held & some).word_mask() & implied;
  };
  return held | with_any(kMayInsert | kMayUpdate | kMayDelete, kMayLock) |
         with_any(kMayInsert | kMayUpdate, kMayCallNextval) |
         with_any(kMayInsert | kMaySelect, kMayCallCurrval);
}

}  // namespace

std::shared_ptr<const Roster> Roster::Empty() {
  static const auto kEmpty = std::make_shared<const Roster>(Roster{{{kPublicName, {}, {}, 0}}, {}});
  return kEmpty;
}

Roster::Found Roster::Find(const Name& name) const {
  const Matches matches = Match(users, &User::name, name);
  Found found{Any(matches), {}};
  for (size_t i = 0; i < users.size(); ++i) CopyIf(matches[i], users[i], found.user);
  return found;
}

SecretBool Roster::Has(const UserId& id) const { return Any(Match(users, &User::id, id)); }

SecretBool Roster::Allows(const UserId& id, const Needs& needs) const {
  Matches matches = Match(users, &User::id, id);
  matches[kPublic] = Any(matches);
  Privileges missing = 0;
  for (const auto& [table, needed] : needs) {
    const auto granted = grants.find(table);
    const Privileges held = granted == grants.end() ? 0 : HeldBy(matches, granted->second);
    missing |= needed & ~WithImplied(held);
  }
  return !SecretBool::Nonzero(missing);
}

SecretBool Roster::MustPad(const UserId& id) const {
  const Matches matches = Match(users, &User::id, id);
  Word must_pad = 0;
  for (size_t i = 0; i < users.size(); ++i) CopyIf(matches[i], users[i].must_pad, must_pad);
  return SecretBool::Nonzero(must_pad);
}

void Roster::Add(Faults& faults, const Name& name, const Verifier& verifier) {
  if (users.size() > kMaxUsers) {
    throw Error(sqlstate::kLimitExceeded,
                "A database can have at most " + std::to_string(kMaxUsers) + " users");
  }
  faults.Raise(Any(MatchGrantee(users, name)), Fault::kDuplicateUser);
  User user{name, {}, verifier, 0};
  FillRandom(user.id.data(), user.id.size());
  users.push_back(user);
  for (auto& [table, granted] : grants) granted.push_back(0);
}

void Roster::SetVerifier(Faults& faults, const Name& name, const Verifier& verifier) {
  const Matches matches = MatchExisting(faults, users, name);
  for (size_t i = 0; i < users.size(); ++i) CopyIf(matches[i], verifier, users[i].verifier);
}

void Roster::SetMustPad(Faults& faults, const Name& name, Word must_pad) {
  const Matches matches = MatchExisting(faults, users, name);
  for (size_t i = 0; i < users.size(); ++i) CopyIf(matches[i], must_pad, users[i].must_pad);
}

void Roster::Rename(Faults& faults, const Name& name, const Name& new_name) {
  const Matches matches = MatchExisting(faults, users, name);
  faults.Raise(Any(matches) & Any(MatchGrantee(users, new_name)), Fault::kDuplicateUser);
  for (size_t i = 0; i < users.size(); ++i) CopyIf(matches[i], new_name, users[i].name);
}

void Roster::Remove(Faults& faults, const Name& name) {
  const Matches matches = MatchExisting(faults, users, name);
  EraseMatch(matches, users);
  for (auto& [table, granted] : grants) {
    faults.Raise(SecretBool::Nonzero(HeldBy(matches, granted)), Fault::kUserHasPrivileges);
    EraseMatch(matches, granted);
  }
}

void Roster::Grant(Faults& faults, const std::vector<TableId>& tables,
                   const std::vector<Name>& names, Privileges given, Privileges taken) {
  Matches named(users.size());
  for (size_t position = 0; position < names.size(); ++position) {
    const Matches matches = MatchGrantee(users, names[position]);
    faults.Raise(!Any(matches), Fault::kUnknownUser, static_cast<Word>(position));
    for (size_t i = 0; i < users.size(); ++i) named[i] = named[i] | matches[i];
  }
  for (const TableId table : tables) {
    std::vector<Privileges>& granted = grants.try_emplace(table, users.size()).first->second;
    for (size_t i = 0; i < users.size(); ++i) {
      CopyIf(named[i], (granted[i] | given) & ~taken, granted[i]);
    }
  }
}

}  // namespace tacit
