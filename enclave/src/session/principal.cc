#include "session/principal.h"

#include <string>
#include <utility>

#include "platform/secret_bytes.h"

namespace tacit {

Principal Principal::Owner(Database& database, const Identity& identity) {
  Principal owner(database);
  owner.key_check_ = identity.key_check;
  return owner;
}

Principal Principal::OfUser(Database& database, const UserId& id) {
  Principal user(database);
  user.user_ = id;
  user.login_ = std::make_shared<char>();
  return user;
}

void Principal::RequireCurrent(Context& context) {
  if (!user_) {
    if (key_check_ == database_->store().keyring()->identity.key_check) return;
    throw LoginLapsed("The database's key has been rotated. Connect again with the new one.");
  }
  std::shared_ptr<const Roster> latest = roster();
  if (latest == listed_in_) return;
  if (context.Reveal(!latest->Has(*user_), Reason::kWrongLogin)) {
    throw LoginLapsed("This connection's user has been dropped");
  }
  listed_in_ = std::move(latest);
}

void Principal::RequireOwner(const char* action) const {
  if (!user_) return;
  throw Error(sqlstate::kInsufficientPrivilege,
              std::string("Permission denied: only the database's owner may ") + action);
}

void Principal::RequirePrivileges(Context& context, const Needs& needs) const {
  if (user_ && context.Reveal(!roster()->Allows(*user_, needs), Reason::kDenied)) {
    throw Error(sqlstate::kInsufficientPrivilege,
                "Permission denied for a table. Ask the database's owner for a GRANT.");
  }
}

void Principal::RequireNamed(Context& context, const Name& name) const {
  if (user_ && context.Reveal(!Same(roster()->Find(name).user.id, *user_), Reason::kDenied)) {
    RequireOwner("change another user's password");
  }
}

bool Principal::MustPad(Context& context) {
  if (!user_) return false;
  std::shared_ptr<const Roster> latest = roster();
  if (latest == unpadded_in_) return false;
  if (context.Reveal(latest->MustPad(*user_), Reason::kDenied)) return true;
  unpadded_in_ = std::move(latest);
  return false;
}

Roster Principal::VisiblePartOf(const Roster& all) const {
  if (!user_) return all;
  Roster own{{all.users.front(), {}}, {}};
  for (const auto& [id, granted] : all.grants) own.grants[id] = {granted.front(), 0};
  for (size_t i = 1; i < all.users.size(); ++i) {
    const SecretBool is_own = Same(all.users[i].id, *user_);
    CopyIf(is_own, all.users[i], own.users.back());
    for (const auto& [id, granted] : all.grants) CopyIf(is_own, granted[i], own.grants[id].back());
  }
  return own;
}

void Principal::FollowKey() { key_check_ = database_->store().keyring()->identity.key_check; }

}  // namespace tacit
