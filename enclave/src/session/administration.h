// The requests that change users, privileges and keys.
#pragma once

#include "session/replies.h"
#include "session/statements.h"
#include "transaction/database.h"

namespace tacit {

// Each raises faults, and then changes nothing.
// Leaks: whether there was a fault, and what Roster does.
Outcome RunCreateUser(const Statement& statement, uint32_t password_rounds);
Outcome RunSetPassword(const Statement& statement, uint32_t password_rounds);
Outcome RunRenameUser(const Statement& statement);
Outcome RunSetUserMode(const Statement& statement);
Outcome RunDropUser(const Statement& statement);
Outcome RunGrant(const Statement& statement);

// These two take effect at once, so their transaction must be their own. It only holds locks.
Outcome RunRotateKey(const Statement& statement, Database& database);
Outcome RunSealKey(const Statement& statement, Database& database);

}  // namespace tacit
