// The users and their privileges. Every call reads all users alike, whichever it is about.
// Leaks: the number of users, and which tables a GRANT or REVOKE has ever named.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "access/names.h"
#include "access/password.h"
#include "platform/secret.h"
#include "relation/faults.h"

namespace tacit {

// A set of these bits. The driver has more, which no plan needs.
using Privileges = Word;
constexpr Privileges kMaySelect = 1;
constexpr Privileges kMayInsert = 2;
constexpr Privileges kMayUpdate = 4;
constexpr Privileges kMayDelete = 8;
// Comes with any privilege to write, since a write takes the lock as well.
constexpr Privileges kMayLock = Privileges{1} << 31;
// On a sequence, kMayInsert stands for USAGE. Each of these comes with it, or with another.
constexpr Privileges kMayCallNextval = Privileges{1} << 30;  // Or with kMayUpdate.
constexpr Privileges kMayCallCurrval = Privileges{1} << 29;  // Or with kMaySelect.

// The privileges that a statement must have on each table. They are public, as its plan is.
using Needs = std::map<TableId, Privileges>;

struct User {
  Name name;
  UserId id;
  Verifier verifier;
  Word must_pad;  // Not zero if the owner requires padded mode.
};

struct Roster {
  struct Found {
    SecretBool exists;
    User user;  // Zeros, unless it exists.
  };

  // That of a new database.
  static std::shared_ptr<const Roster> Empty();

  Found Find(const Name& name) const;
  SecretBool Has(const UserId& id) const;
  SecretBool Allows(const UserId& id, const Needs& needs) const;
  SecretBool MustPad(const UserId& id) const;

  // After a fault in any of these, the roster is fit only to be thrown away.
  void Add(Faults& faults, const Name& name, const Verifier& verifier);
  void SetVerifier(Faults& faults, const Name& name, const Verifier& verifier);
  void SetMustPad(Faults& faults, const Name& name, Word must_pad);
  void Rename(Faults& faults, const Name& name, const Name& new_name);
  void Remove(Faults& faults, const Name& name);
  void Grant(Faults& faults, const std::vector<TableId>& tables, const std::vector<Name>& names,
             Privileges given, Privileges taken);

  // The first is "public", which nobody logs in as, and whose privileges are everyone's.
  std::vector<User> users;
  // In step with `users`.
  std::map<TableId, std::vector<Privileges>> grants;
};

}  // namespace tacit
