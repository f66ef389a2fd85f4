#include "transaction/database.h"

#include <utility>
#include <vector>

#include "platform/error.h"
#include "platform/taint.h"

namespace tacit {
namespace {

void RequireRightKey(Context& context, const Identity& identity, const Key& key) {
  if (context.Reveal(identity.IsWrongKey(key), Reason::kWrongKey)) {
    throw Error(sqlstate::kInvalidAuthorization,
                "This is not the database's key. Connect with the key file that created it.");
  }
}

// A key goes only into OpenSSL's constant-time code, which branches on whether a tag matched. That
// is public, but valgrind cannot know it.
Key WithoutTaint(Key key) {
  MarkPublic(key.bytes.data(), key.bytes.size());
  return key;
}

}  // namespace

std::optional<DatabaseId> Database::Id() {
  const std::lock_guard lock(open_mutex_);
  const std::optional<Identity> identity =
      store_ != nullptr ? store_->identity() : FindDatabase(host_, host_.List());
  return identity ? std::optional(identity->id) : std::nullopt;
}

void Database::Open(Context& context, const Key& key, bool create) {
  const std::lock_guard lock(open_mutex_);
  if (store_ != nullptr) return RequireRightKey(context, store_->identity(), key);

  const std::vector<FileEntry> files = host_.List();
  const std::optional<Identity> found = FindDatabase(host_, files);
  if (found) {
    RequireRightKey(context, *found, key);
  } else if (!create) {
    throw Error(sqlstate::kNoDatabase, "There is no database here. Add create=true to make one.");
  }
  auto store =
      std::make_unique<Store>(host_, files, found ? *found : Identity::New(key), WithoutTaint(key));
  Publish(found ? store->Recover(context) : store->Create(context));
  store_ = std::move(store);
}

std::shared_ptr<const Snapshot> Database::latest() const {
  const std::lock_guard lock(latest_mutex_);
  return latest_;
}

void Database::Commit(Context& context, ChangeSet changes,
                      const std::function<void(const Snapshot&, ChangeSet&)>& prepare) {
  const std::lock_guard lock(commit_mutex_);
  const std::shared_ptr<const Snapshot> before = latest();
  prepare(*before, changes);
  Publish(store_->Commit(context, *before, changes));
}

void Database::Publish(Snapshot snapshot) {
  auto next = std::make_shared<const Snapshot>(std::move(snapshot));
  const std::lock_guard lock(latest_mutex_);
  latest_.swap(next);
}

}  // namespace tacit
