#include "storage/store.h"

#include <algorithm>
#include <utility>

#include "storage/damage.h"
#include "storage/decode.h"
#include "storage/dictionary.h"
#include "storage/encode.h"
#include "storage/fold.h"
#include "storage/soundness.h"

namespace tacit {
namespace {

// The log of this generation has no root. It shows that a database is still being made.
constexpr uint64_t kUnborn = 0;

// A generation counts from the moment that its log exists.
std::optional<FileEntry> NewestLog(const std::vector<FileEntry>& files) {
  std::optional<FileEntry> newest;
  for (const FileEntry& file : files) {
    if (file.id.kind != FileKind::kLog) continue;
    if (!newest || file.id.number > newest->id.number) newest = file;
  }
  return newest;
}

// Of no bytes, if it is missing.
FileEntry EntryOf(FileId id, const std::vector<FileEntry>& files) {
  for (const FileEntry& file : files) {
    if (file.id.kind == id.kind && file.id.number == id.number) return file;
  }
  return {id, 0};
}

uint64_t PendingBytes(const ChangeSet& changes) {
  uint64_t words = 0;
  for (const auto& [id, table] : changes.written) {
    words += table.pending.slots() * PlanesOf(table.columns);
  }
  return words * sizeof(Word);
}

}  // namespace

std::optional<Identity> FindDatabase(Host& host, const std::vector<FileEntry>& files) {
  const std::optional<FileEntry> log = NewestLog(files);
  if (!log) {
    // Another format need have no log.
    for (const FileEntry& file : files) {
      if (file.id.kind == FileKind::kRoot) Identity::Read(host, file);
    }
    const auto is_spill = [](const FileEntry& file) { return file.id.kind == FileKind::kSpill; };
    RequireIntact(std::all_of(files.begin(), files.end(), is_spill), "the log is missing");
  }
  if (!log || log->id.number == kUnborn) return std::nullopt;
  return Identity::Read(host, EntryOf({FileKind::kRoot, log->id.number}, files));
}

Store::Store(Host& host, const std::vector<FileEntry>& files, const Keyring& keyring)
    : host_(host),
      files_at_start_(files),
      segments_(host, files),
      keyring_(std::make_shared<const Keyring>(keyring)) {}

std::shared_ptr<const Keyring> Store::keyring() const {
  const std::lock_guard lock(keyring_mutex_);
  return keyring_;
}

Snapshot Store::Create(Context& context) {
  Log(host_, kUnborn).Create();
  Snapshot empty;
  empty.schema.version = NewSchemaVersion();
  return Checkpoint(context, std::move(empty));
}

Snapshot Store::Recover(Context& context) {
  const Key key = keyring()->key;
  Snapshot snapshot;
  const auto apply = [&](const Record& record, Head head, const Digest& digest) {
    const ChangeSet changes = DecodeChanges(context.pool(), segments_, key, snapshot, record);
    snapshot = ApplyChanges(context, std::move(snapshot), changes);
    snapshot.head = std::move(head);
    snapshot.head.digest = digest;
  };
  const FileEntry log = NewestLog(files_at_start_).value();
  generation_ = log.id.number;
  const Digest root = ReadRoot(files_at_start_, [&](Record record, const Digest& digest) {
    Head head = PopHead(record.facts);
    apply(record, std::move(head), digest);
  });
  KeepSegmentsOf(snapshot);

  // An older log outlasts any crash that can tear the start of a new one.
  const auto logs = std::count_if(files_at_start_.begin(), files_at_start_.end(),
                                  [](const auto& file) { return file.id.kind == FileKind::kLog; });
  RequireIntact(log.bytes >= Log::kHeadBytes || logs > 1, "the log is cut short");
  log_.emplace(host_, generation_);
  log_->Replay(key, root, log.bytes, [&](Record record, const Digest& digest) {
    Head head = snapshot.head.Next(PopEpoch(record.facts));
    apply(record, std::move(head), digest);
  });
  RequireSound(snapshot);
  log_->Settle();
  staged_bytes_ = log_->bytes();
  return snapshot;
}

bool Store::CanLog(const ChangeSet& changes) const {
  // A drop is a checkpoint so that the table's files go at once.
  return !log_in_doubt_ && !changes.rebased && changes.dropped.empty() &&
         staged_bytes_ + PendingBytes(changes) <= kMaxLogBytes;
}

Store::Staged Store::Stage(Context& context, const Snapshot& newest, const ChangeSet& changes) {
  Snapshot next = ApplyChanges(context, newest, changes);
  Record record = EncodeChanges(newest, changes);
  PushEpoch(epoch_, record.facts);
  SealedRecord sealed = SealRecord(keyring()->key, newest.head.digest, record);
  next.head = newest.head.Next(epoch_);
  next.head.digest = sealed.digest;
  staged_bytes_ += sealed.bytes.size();
  return {std::move(next), std::move(sealed.bytes)};
}

void Store::Append(const std::vector<uint8_t>& records) {
  try {
    log_->Append(records);
  } catch (...) {
    log_in_doubt_ = true;
    throw;
  }
}

Snapshot Store::Checkpoint(Context& context, Snapshot snapshot) {
  return Checkpoint(context, std::move(snapshot), *keyring());
}

Snapshot Store::ChangeKey(Context& context, Snapshot snapshot, const Keyring& next) {
  for (auto& [id, table] : snapshot.tables) {
    const auto resealed = std::make_shared<Table>(*table);
    resealed->base = segments_.Save(context, next.key, table->base);
    // The checkpoint saves a delta that has no segment.
    for (auto& part : resealed->delta.parts) part = std::make_shared<const Part>(Part{part->rows});
    table = resealed;
  }
  return Checkpoint(context, std::move(snapshot), next);
}

Snapshot Store::ChangeIdentity(Context& context, Snapshot snapshot, const Identity& next) {
  return Checkpoint(context, std::move(snapshot), {next, keyring()->key});
}

std::vector<std::shared_ptr<const Segment>> Store::VerifyLog(const Head& head) const {
  const std::vector<FileEntry> files = host_.List();
  const FileEntry log = EntryOf({FileKind::kLog, generation_}, files);
  RequireIntact(log.bytes >= Log::kHeadBytes, "the log is missing or cut short");
  RequireIntact(NewestLog(files).value().id.number == generation_, "there is a strange log");
  const std::shared_ptr<const Keyring> keys = keyring();
  const Identity stored = Identity::Read(host_, EntryOf({FileKind::kRoot, generation_}, files));
  RequireIntact(stored.checksum == keys->identity.checksum, "the root has been changed");

  Digest last{};
  const auto follow = [&](const Record&, const Digest& digest) { last = digest; };
  const Digest root = ReadRoot(files, follow);
  Log(host_, generation_).Replay(keys->key, root, log.bytes, follow);
  RequireIntact(last == head.digest, "the log does not end with the last commit");
  // The host may still be reading a file that is no longer in its folder.
  for (const auto& segment : rooted_) {
    if (segment == nullptr) continue;
    const FileEntry file = EntryOf({FileKind::kSegment, segment->name().number}, files);
    RequireIntact(file.bytes >= segment->bytes(), "a segment is missing or cut short");
  }
  return rooted_;
}

void Store::Rebase(Context& context, Table& table, const Part& base) {
  table.base = segments_.Save(context, keyring()->key, base);
  table.folded_records += table.delta.slots() + table.pending.slots();
  table.delta = table.pending = {};
}

bool Store::RebaseIfDue(Context& context, Table& table) {
  const size_t allowed = std::max(kMinDeltaSlots, table.base.rows.slots() / kBaseSlotsPerDeltaSlot);
  if (table.delta.slots() + table.pending.slots() <= allowed) return false;
  Table old = table;
  table.folded_records += table.delta.slots() + table.pending.slots();
  table.delta = table.pending = {};
  Rebase(context, table, Encoded(context, table.columns, ScanAndRelease(context, std::move(old))));
  return true;
}

Snapshot Store::Checkpoint(Context& context, Snapshot snapshot, const Keyring& keyring) {
  auto kept = std::make_shared<const Keyring>(keyring);
  SaveDeltas(context, snapshot, keyring.key);
  // The host may hold a failed commit with the same sequence number.
  if (log_in_doubt_) epoch_ = NewEpochId();
  snapshot.head = snapshot.head.Next(epoch_);
  Record everything = EncodeSnapshot(snapshot);
  PushHead(snapshot.head, everything.facts);
  const SealedRecord root = SealRecord(keyring.key, keyring.identity.checksum, everything);
  snapshot.head.digest = root.digest;

  log_in_doubt_ = true;
  ++generation_;
  WriteRoot(keyring.identity, root.bytes);
  const auto earlier_segments = static_cast<std::ptrdiff_t>(rooted_.size());
  KeepSegmentsOf(snapshot);
  if (keyring.identity.key_check != keyring_->identity.key_check) key_in_doubt_ = true;
  CreateLog();

  {
    const std::lock_guard lock(keyring_mutex_);
    keyring_.swap(kept);
  }
  key_in_doubt_ = log_in_doubt_ = false;
  rooted_.erase(rooted_.begin(), rooted_.begin() + earlier_segments);
  RemoveOtherGenerations();
  return snapshot;
}

void Store::SaveDeltas(Context& context, Snapshot& snapshot, const Key& key) {
  for (auto& [id, table] : snapshot.tables) {
    const auto& parts = table->delta.parts;
    if (parts.empty() || (parts.size() == 1 && parts.front()->segment != nullptr)) continue;
    std::vector<Relation> pieces(parts.size());
    std::transform(parts.begin(), parts.end(), pieces.begin(),
                   [](const auto& part) { return part->rows; });
    const auto saved = std::make_shared<Table>(*table);
    saved->delta.parts.clear();
    saved->delta.Add(segments_.Save(context, key, Concatenate(context, std::move(pieces))));
    table = saved;
  }
}

void Store::WriteRoot(const Identity& identity, const std::vector<uint8_t>& record) {
  const FileId root{FileKind::kRoot, generation_};
  try {
    host_.Write(root, 0, &identity, sizeof identity);
    host_.Write(root, sizeof identity, record.data(), record.size());
    host_.Sync(root);
  } catch (const Error&) {
    TryToRemove(root);
    throw;
  }
}

void Store::CreateLog() {
  log_.emplace(host_, generation_);
  staged_bytes_ = log_->bytes();
  try {
    log_->Create();
  } catch (const Error&) {
    // If the disk allows it, a restart should not find a commit that was said to have failed.
    TryToRemove({FileKind::kLog, generation_});
    throw;
  }
}

Digest Store::ReadRoot(const std::vector<FileEntry>& files, const Log::Apply& apply) const {
  const std::shared_ptr<const Keyring> keys = keyring();
  RecordReader records(host_, keys->key, EntryOf({FileKind::kRoot, generation_}, files),
                       sizeof(Identity), keys->identity.checksum);
  std::optional<Record> everything = records.Read();
  RequireIntact(everything.has_value(), "the root has been changed");
  apply(std::move(*everything), records.chain());
  return records.chain();
}

void Store::KeepSegmentsOf(const Snapshot& snapshot) {
  const auto keep = [&](const Part& part) {
    if (part.segment != nullptr) rooted_.push_back(part.segment);
  };
  for (const auto& [id, table] : snapshot.tables) {
    keep(table->base);
    for (const auto& [column, dictionary] : table->base.dictionaries) {
      keep(dictionary->entries);
      keep(dictionary->vector);
    }
    for (const auto& part : table->delta.parts) keep(*part);
  }
}

void Store::RemoveOtherGenerations() {
  try {
    for (const FileEntry& file : host_.List()) {
      const bool generational = file.id.kind == FileKind::kRoot || file.id.kind == FileKind::kLog;
      if (generational && file.id.number != generation_) host_.Remove(file.id);
    }
  } catch (const std::exception&) {
    // The commit stands, and the next checkpoint tries again.
  }
}

void Store::TryToRemove(FileId file) {
  try {
    host_.Remove(file);
  } catch (const Error&) {
    // The next checkpoint removes it.
  }
}

}  // namespace tacit
