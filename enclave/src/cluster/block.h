// Rows on their way between engines, in a file of the host's, under a job's or a cached scan's key.
// It begins with a sealed record, which has the label in the clear and the faults as its secret.
// The pages follow plane by plane, each sealed with its number as the nonce, under a key derived
// from that record's digest. The columns are in no block: each engine has them from the graph.
// Leaks: the label, the slots and the widths.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "cluster/note.h"
#include "crypto/digest.h"
#include "relation/context.h"
#include "relation/relation.h"
#include "storage/record_file.h"

namespace tacit::cluster {

// A block's place in its job's graph. The server is partition zero.
struct Address {
  bool operator<(const Address& other) const {
    return std::tie(node, from, to) < std::tie(other.node, other.from, other.to);
  }

  size_t node;
  size_t from;
  size_t to;
};

struct Label {
  Address address;
  uint64_t attempt;
  Digest lineage;  // Of the task that made it. See graph.h.
};

// With the faults that the rows' makers have met. Gives the file's size.
uint64_t WriteBlock(Context& context, const Key& key, uint64_t file, const Label& label,
                    const Relation& rows, const Faults& faults);

// A block whose label is authentic.
class Block {
 public:
  // Under any of the keys. The context takes on its faults.
  Block(Context& context, const std::vector<Key>& keys, const FileEntry& file);

  size_t key_position() const { return key_position_; }
  const Label& label() const { return label_; }
  // With the shape's columns and order. Each page is read and checked when it is first used.
  Relation Rows(const Relation& shape) const;

 private:
  void TakeLabel(const Record& label);

  Context& context_;
  FileEntry file_;
  size_t key_position_ = 0;
  Label label_{};
  size_t slots_ = 0;
  bool dense_ = false;
  uint64_t pages_start_ = 0;
  Key page_key_;
};

// The one record of a file, or the first. It is authentic only under its key and as its kind.
enum class RecordKind : uint8_t { kLabel, kScript };
SealedRecord SealAs(RecordKind kind, const Key& key, const Record& record);

// What the server sends with each stage.
struct Script {
  Numbers decisions;      // Each one's length, and then its numbers.
  std::vector<Key> keys;  // The job's, and then those of its cached scans.
};

Bytes SealScript(const Script& script);
Script OpenScript(Host& host, const Key& job_key, const FileEntry& file);

}  // namespace tacit::cluster
