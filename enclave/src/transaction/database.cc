#include "transaction/database.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "platform/error.h"
#include "transaction/aborted.h"

namespace tacit {
namespace {

void RequireRightKey(Context& context, const Identity& identity, const Key& key) {
  if (context.Reveal(identity.IsWrongKey(key), Reason::kWrongKey)) {
    throw Error(sqlstate::kInvalidAuthorization,
                "This is not the database's key. Connect with the key or passphrase that it was "
                "created with, or last rotated to.");
  }
}

Error NoDatabase() {
  return {sqlstate::kNoDatabase, "There is no database here. Add create=true to make one."};
}

void RequireDescent(const Snapshot& snapshot, const std::optional<CommitId>& seen) {
  if (seen && !snapshot.head.DescendsFrom(*seen)) throw Diverged(snapshot.head.id());
}

}  // namespace

std::optional<Identity> Database::Find() {
  const std::lock_guard lock(open_mutex_);
  return store_ != nullptr ? store_->keyring()->identity : FindDatabase(host_, host_.List());
}

std::optional<Identity> Database::Open(Context& context, const SaltedKey& key, bool create,
                                       const std::optional<CommitId>& seen) {
  const std::lock_guard lock(open_mutex_);
  const std::vector<FileEntry> files = store_ != nullptr ? std::vector<FileEntry>() : host_.List();
  const std::optional<Identity> found =
      store_ != nullptr ? store_->keyring()->identity : FindDatabase(host_, files);
  if (!found) {
    if (!create || seen) throw NoDatabase();
    const Keyring keyring{Identity::New(key), WithoutTaint(key.key)};
    auto store = std::make_unique<Store>(host_, files, keyring);
    Publish([&] { return store->Create(context); });
    store_ = std::move(store);
    return keyring.identity;
  }
  if (found->key_salt != key.salt) return std::nullopt;
  RequireRightKey(context, *found, key.key);
  if (store_ == nullptr) Unlock(context, files, {*found, WithoutTaint(key.key)}, seen);
  RequireDescent(*latest(), seen);
  SettleKey(context);
  return found;
}

void Database::OpenUnattended(Context& context, const std::optional<CommitId>& seen) {
  const std::lock_guard lock(open_mutex_);
  if (store_ != nullptr) return RequireDescent(*latest(), seen);
  const std::vector<FileEntry> files = host_.List();
  const std::optional<Identity> found = FindDatabase(host_, files);
  if (!found) throw NoDatabase();
  const std::optional<Key> key = hardware_ != nullptr ? found->UnsealKey(*hardware_) : std::nullopt;
  if (!key || context.Reveal(found->IsWrongKey(*key), Reason::kWrongKey)) {
    throw Error(sqlstate::kCannotConnectNow,
                "The database is locked, as the server has restarted. Its owner must connect "
                "once with the key.");
  }
  Unlock(context, files, {*found, WithoutTaint(*key)}, seen);
}

void Database::Commit(Context& context, const Snapshot& basis, ChangeSet changes,
                      const std::function<void(const Snapshot&, ChangeSet&)>& prepare,
                      const std::function<void()>& ordered) {
  std::unique_lock lock(commit_mutex_);
  const std::shared_ptr<const Snapshot> before = newest();
  RequireKept(basis);
  try {
    prepare(*before, changes);
  } catch (const Error&) {
    // The refusal tells of that snapshot.
    lock.unlock();
    AwaitDurable(*before);
    throw;
  }
  std::shared_ptr<const Snapshot> next;
  if (store_->CanLog(changes)) {
    Store::Staged staged = store_->Stage(context, *before, changes);
    next = std::make_shared<const Snapshot>(std::move(staged.snapshot));
    queue_.Add(before, next, staged.record);
  } else {
    AwaitDurable(*before);
    Publish([&] { return store_->Checkpoint(context, ApplyChanges(context, *before, changes)); });
    next = latest();
  }
  lock.unlock();
  ordered();
  AwaitDurable(*next);
}

void Database::RotateKey(Context& context, const SaltedKey& key, Access access) {
  const std::unique_lock lock = Drain();
  const Identity old = store_->keyring()->identity;
  Keyring next{old.WithKey(key), WithoutTaint(key.key)};
  Snapshot snapshot = *latest();
  if (access == Access::kRevoke) {
    snapshot.schema.roster = Roster::Empty();
  } else if (old.sealed_key_bytes != 0 && hardware_ != nullptr) {
    next.identity = next.identity.WithSealedKey(*hardware_, next.key);
  }
  Publish([&] { return store_->ChangeKey(context, std::move(snapshot), next); });
}

void Database::SetSealed(Context& context, bool sealed) {
  if (sealed && hardware_ == nullptr) {
    throw Error(sqlstate::kFeatureNotSupported,
                "Only SGX hardware can seal a key. Start the server with --backend sgx.");
  }
  const std::unique_lock lock = Drain();
  const auto [old, key] = *store_->keyring();
  const Identity next =
      sealed ? old.WithSealedKey(*hardware_, key) : old.WithKey({key, old.key_salt});
  Publish([&] { return store_->ChangeIdentity(context, *latest(), next); });
}

void Database::MarkRestored(Context& context, uint64_t at_seconds) {
  const std::unique_lock lock = Drain();
  Snapshot snapshot = *latest();
  // Clients tell a later restore from an earlier one by this, whatever the clock says.
  snapshot.head.restored_at = std::max(at_seconds, snapshot.head.restored_at + 1);
  Publish([&] { return store_->Checkpoint(context, std::move(snapshot)); });
}

void Database::Verify(Context& context) {
  std::unique_lock lock = Drain();
  if (store_->log_in_doubt()) Publish([&] { return store_->Checkpoint(context, *latest()); });
  const std::vector<std::shared_ptr<const Segment>> segments = store_->VerifyLog(latest()->head);
  lock.unlock();
  for (const auto& segment : segments) segment->Verify(context);
}

void Database::Unlock(Context& context, const std::vector<FileEntry>& files, const Keyring& keyring,
                      const std::optional<CommitId>& seen) {
  auto store = std::make_unique<Store>(host_, files, keyring);
  Snapshot snapshot = store->Recover(context);
  RequireDescent(snapshot, seen);
  store->RemoveOtherGenerations();
  // The owner asked for sealing, and has now attested a new enclave or a new processor.
  const Identity& identity = keyring.identity;
  if (identity.sealed_key_bytes != 0 && hardware_ != nullptr && !identity.UnsealKey(*hardware_)) {
    snapshot =
        store->ChangeIdentity(context, snapshot, identity.WithSealedKey(*hardware_, keyring.key));
  }
  Publish([&] { return std::move(snapshot); });
  store_ = std::move(store);
  indexes_.Opened(context);
}

// An owner whom a key admits may throw the other away, so a restart must then want this one.
void Database::SettleKey(Context& context) {
  if (!store_->key_in_doubt()) return;
  const std::unique_lock lock = Drain();
  Publish([&] { return store_->ChangeIdentity(context, *latest(), store_->keyring()->identity); });
}

std::unique_lock<std::mutex> Database::Drain() {
  std::unique_lock lock(commit_mutex_);
  try {
    AwaitDurable(*newest());
  } catch (const TransactionAborted&) {
    // Their own clients are told. The caller builds on latest().
  }
  return lock;
}

void Database::Publish(const std::function<Snapshot()>& change) {
  const auto room = std::make_shared<Snapshot>();
  *room = change();
  queue_.Publish(room);
}

}  // namespace tacit
