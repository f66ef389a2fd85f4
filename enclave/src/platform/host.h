// Every call that the engine makes out of itself. The host may lie in any of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/error.h"

namespace tacit {

// A block is on its way to or from a cluster's worker. It is written in order, and never listed.
enum class FileKind { kRoot, kLog, kSegment, kSpill, kBlock };

struct FileId {
  FileKind kind;
  uint64_t number;
};

struct FileEntry {
  FileId id;
  uint64_t bytes;
};

// Why a secret is made public. docs/security.md explains each.
enum class Reason {
  kLiveRows,           // The rounded rows at a Compact step.
  kJoinPairs,          // The rounded pairs of a many-to-many join.
  kManyGroups,         // Whether a grouping has over 64 groups.
  kTextWidth,          // The length class of the longest text that a write stores.
  kVacuumedRows,       // The rounded rows of a table, at VACUUM.
  kWriteFailed,        // Whether a write met a fault.
  kWrongKey,           // Whether a client's key is not the database's.
  kWrongLogin,         // Whether a name, with a password or a ticket, is no user's.
  kDenied,             // Whether a user lacks a privilege that a statement needs.
  kIndexRange,         // The rounded rows in a range of an index's keys.
  kOramLeaf,           // The path that an ORAM reads, which is uniformly random.
  kStashOverflow,      // Whether an ORAM has run out of stash.
  kCascadedRows,       // The rounded rows that a foreign key's action writes.
  kEncryptedAccess,    // The exact rows of an operator that branches on encrypted tables' values.
  kDictionaryEntries,  // The exact entries of an encoded column's new dictionary.
};

constexpr int kNoStep = -1;

// Called from any thread. A call that fails throws an Error.
class Host {
 public:
  virtual ~Host() = default;

  virtual void Read(FileId file, uint64_t offset, void* into, size_t bytes) = 0;
  // Creates the file if need be.
  virtual void Write(FileId file, uint64_t offset, const void* from, size_t bytes) = 0;
  // Makes the file and its name durable.
  virtual void Sync(FileId file) = 0;
  // Does nothing if there is no such file.
  virtual void Remove(FileId file) = 0;
  virtual std::vector<FileEntry> List() = 0;

  // Sends TLS records to a session's client.
  virtual void Send(uint64_t session, const void* records, size_t bytes) = 0;
  // Tells the host what it could see anyway: a value that the engine is about to branch on.
  virtual void Observe(Reason reason, int step, uint64_t value) = 0;

  // Gives the host's cluster a note, and returns its answer. cluster/note.h has their forms.
  virtual std::vector<uint8_t> AskCluster(const std::vector<uint8_t>& /*note*/) {
    throw Error(sqlstate::kNotInPrerequisiteState, "This host has no cluster");
  }
};

}  // namespace tacit
