// Who a session's client has proved to be, and so what it may do.
#pragma once

#include <memory>
#include <optional>

#include "access/roster.h"
#include "platform/error.h"
#include "relation/context.h"
#include "transaction/database.h"

namespace tacit {

// What a client logged in with holds no longer, so its connection ends.
class LoginLapsed : public Error {
 public:
  explicit LoginLapsed(const char* message) : Error(sqlstate::kInvalidAuthorization, message) {}
};

// Its checks use what is committed, not a transaction's snapshot, so a REVOKE holds at once.
class Principal {
 public:
  static Principal Owner(Database& database, const Identity& identity);
  static Principal OfUser(Database& database, const UserId& id);

  bool is_owner() const { return !user_; }
  // Stands for a user's session, since the host must not learn that two are one user's. Null for
  // the owner.
  const std::shared_ptr<const void>& login() const { return login_; }

  // Throws LoginLapsed once the owner's key is rotated, or the user dropped.
  // Leaks: whether it throws.
  void RequireCurrent(Context& context);

  // These throw SQLSTATE 42501. The owner passes them all.
  // Leaks: whether they throw.
  void RequireOwner(const char* action) const;
  void RequirePrivileges(Context& context, const Needs& needs) const;
  void RequireNamed(Context& context, const Name& name) const;

  // Whether the owner requires padded mode of this user.
  // Leaks: the answer.
  bool MustPad(Context& context);

  // The owner may list everyone's privileges, and a user those of "public" and their own.
  // Leaks: nothing.
  Roster VisiblePartOf(const Roster& all) const;

  // After the session's own rotation.
  void FollowKey();

 private:
  explicit Principal(Database& database) : database_(&database) {}

  std::shared_ptr<const Roster> roster() const { return database_->latest()->schema.roster; }

  Database* database_;
  Digest key_check_{};          // Of the key that the owner showed.
  std::optional<UserId> user_;  // Secret.
  std::shared_ptr<const void> login_;
  std::shared_ptr<const Roster> listed_in_;    // The last roster that is known to have the user.
  std::shared_ptr<const Roster> unpadded_in_;  // And the last that is known to leave the mode free.
};

}  // namespace tacit
