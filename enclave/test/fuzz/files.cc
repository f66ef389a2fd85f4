// A database's files, which are also what a backup holds. An input is a list of changes to them.
#include <cstring>

#include "fuzz/rig.h"
#include "fuzz/scripts.h"
#include "storage/dictionary.h"
#include "storage/encode.h"
#include "storage/store.h"

namespace tacit::fuzz {
namespace {

using Files = MemoryHost::Files;
using Bytes = std::vector<uint8_t>;

constexpr size_t kMostChanges = 8;

Key SetupKey() {
  Key key;
  std::memcpy(key.bytes.data(), BodyOf(Written("open").front()).data(), key.bytes.size());
  return key;
}

// Without TLS, which is most of the time that a refusal takes.
class Recovery {
 public:
  explicit Recovery(const Files& files) {
    host.files = files;
    try {
      const std::optional<Identity> identity = FindDatabase(host, host.List());
      if (!identity) return;
      Context context({host, pool_, workers_, SupportedIsas().back()});
      snapshot = Store(host, host.List(), {*identity, SetupKey()}).Recover(context);
    } catch (const Error& error) {
      Require(std::string_view(error.state()) != sqlstate::kInternalError, error.what());
    }
  }

  MemoryHost host;

 private:
  PagePool pool_{host, kBudgetBytes};
  Workers workers_;

 public:
  std::optional<Snapshot> snapshot;
};

// The bodies of the replies to a read of every table, unless there is an error.
std::optional<std::vector<Words>> Contents(const Files& files) {
  Rig rig(files);
  Client& client = rig.As(Role::kStranger);
  if (rig.Play(client, Written("open")).back().header["type"] != "welcome") return std::nullopt;
  std::vector<Words> contents;
  for (const Parcel& reply : rig.Play(client, Written("user").front())) {
    if (IsError(reply)) return std::nullopt;
    contents.push_back(reply.body);
  }
  return contents;
}

void ChangeFile(Choices& choices, Files& files) {
  const auto any = [&] {
    return std::next(files.begin(), static_cast<std::ptrdiff_t>(choices.Below(files.size())));
  };
  const auto file = any();
  Bytes& bytes = file->second;
  const size_t kind = choices.Below(8);
  if (kind == 0) {
    files[{static_cast<FileKind>(choices.Below(4)), choices.Number()}] = Bytes(bytes);
  } else if (kind == 1 && files.size() > 1) {
    files.erase(file);
  } else if (kind == 2) {
    bytes = Bytes(any()->second);
  } else if (kind == 3) {
    bytes.resize(choices.Below(bytes.size() + 1));
  } else {
    choices.Change(bytes);
  }
  // Anyone can make the checksum agree.
  if (kind == 7 && file->first.first == FileKind::kRoot && bytes.size() >= sizeof(Identity)) {
    const Digest checksum = ExtendDigest({}, bytes.data(), offsetof(Identity, checksum));
    std::memcpy(&bytes[offsetof(Identity, checksum)], checksum.data(), checksum.size());
  }
}

// A host without the key may get an error or an earlier commit, but no other rows for the last.
void RunSealed(std::string_view input) {
  static const std::vector<Words> kContents = Contents(Rig::Pristine()).value();
  static const Digest kLast = Recovery(Rig::Pristine()).snapshot.value().head.digest;
  Choices choices(input);
  Files files = Rig::Pristine();
  for (size_t i = 0; i < kMostChanges && !choices.empty(); ++i) ChangeFile(choices, files);
  const Recovery recovery(files);
  if (!recovery.snapshot) return;
  const std::optional<std::vector<Words>> contents = Contents(files);
  Require(!contents || recovery.snapshot->head.digest != kLast || *contents == kContents,
          "changed files gave other rows");
}

// The records of a root and then of its log.
struct Plaintext {
  uint64_t generation;
  Identity identity;
  std::vector<Record> records;
};

Plaintext AsStored() {
  MemoryHost host;
  host.files = Rig::Pristine();
  Plaintext plain{0, FindDatabase(host, host.List()).value(), {}};
  Digest chain = plain.identity.checksum;
  for (const FileEntry& file : host.List()) {
    if (file.id.kind == FileKind::kSegment) continue;
    plain.generation = file.id.number;
    RecordReader reader(host, SetupKey(), file,
                        file.id.kind == FileKind::kRoot ? sizeof(Identity) : Log::kHeadBytes,
                        chain);
    while (const std::optional<Record> record = reader.Read()) plain.records.push_back(*record);
    chain = reader.chain();
  }
  return plain;
}

// One root that holds every page too, so that a change can reach rows and dictionaries.
Plaintext InOneRecord() {
  Recovery recovery(Rig::Pristine());
  Snapshot& snapshot = recovery.snapshot.value();
  for (auto& [id, stored] : snapshot.tables) {
    Table table = *stored;
    table.base.segment = nullptr;
    for (auto& [column, dictionary] : table.base.dictionaries) {
      dictionary = std::make_shared<const Dictionary>(
          Dictionary{{dictionary->entries.rows}, {dictionary->vector.rows}, dictionary->start});
    }
    for (auto& part : table.delta.parts) part = std::make_shared<const Part>(Part{part->rows});
    stored = std::make_shared<const Table>(table);
  }
  Plaintext plain = AsStored();
  plain.records = {EncodeSnapshot(snapshot)};
  PushHead(snapshot.head, plain.records.front().facts);
  return plain;
}

Files Sealed(const Plaintext& plain) {
  Files files = Rig::Pristine();
  Bytes& root = files.at({FileKind::kRoot, plain.generation});
  Bytes& log = files.at({FileKind::kLog, plain.generation});
  root.resize(sizeof(Identity));
  log.assign(Log::kHeadBytes, 0);
  Digest chain = plain.identity.checksum;
  for (const Record& record : plain.records) {
    const SealedRecord sealed = SealRecord(SetupKey(), chain, record);
    Bytes& file = &record == plain.records.data() ? root : log;
    file.insert(file.end(), sealed.bytes.begin(), sealed.bytes.end());
    chain = sealed.digest;
  }
  return files;
}

const json& Workloads() {
  static const json kScripts = [] {
    json scripts = Written("user");
    scripts.insert(scripts.end(), Written("owner").begin(), Written("owner").end());
    return scripts;
  }();
  return kScripts;
}

// A host with a key of its own. The input chooses the form, a script to run, and then the changes.
void RunRecords(std::string_view input) {
  static const std::array kForms{AsStored(), InOneRecord()};
  Choices choices(input);
  Plaintext plain = choices.Among(kForms);
  const json& script = choices.Among(Workloads());
  for (size_t i = 0; i < kMostChanges && !choices.empty(); ++i) {
    Record& record = choices.Below(2) == 0 ? plain.records.front() : choices.Among(plain.records);
    choices.Below(2) == 0 ? choices.Change(record.facts) : choices.Change(record.secrets);
  }
  const Files files = Sealed(plain);
  const bool opens = Recovery(files).snapshot.has_value();
  Require(opens || input.size() > 2, "the records do not open as they were");
  if (!opens) return;
  Rig rig(files);
  Client& client = rig.As(Role::kStranger);
  rig.Play(client, Written("open"));
  rig.Play(client, script);
}

// Each has one change, for libFuzzer to move about.
Inputs SealedSeeds() {
  Inputs seeds;
  for (char file = 0; file < static_cast<char>(Rig::Pristine().size()); ++file) {
    for (char kind = 0; kind < 8; ++kind) seeds.push_back({file, kind, 1, file, kind, 1});
  }
  return seeds;
}

Inputs RecordSeeds() {
  Inputs seeds;
  for (char script = 0; script < static_cast<char>(Workloads().size()); ++script) {
    for (const char form : {char{0}, char{1}}) {
      seeds.push_back({form, script});
      seeds.push_back({form, script, 0, form, script, script, 8});
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> FileTargets() {
  return {{"files", RunSealed, SealedSeeds}, {"records", RunRecords, RecordSeeds}};
}

}  // namespace tacit::fuzz
