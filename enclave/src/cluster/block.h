// Rows on their way between engines, sealed under a job's key in a file of the host's.
// Leaks: the label, the slots and the widths.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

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
uint64_t WriteBlock(Context& context, const Key& job_key, uint64_t file, const Label& label,
                    const Relation& rows, const Faults& faults);

// A block whose label is authentic.
class Block {
 public:
  // The context takes on its faults.
  Block(Context& context, const Key& job_key, const FileEntry& file);

  const Label& label() const { return label_; }
  // With the shape's columns and order. Each page is read and checked when it is first used.
  Relation Rows(const Relation& shape) const;

 private:
  Context& context_;
  FileEntry file_;
  Label label_{};
  size_t slots_ = 0;
  bool dense_ = false;
  uint64_t pages_start_ = 0;
  Key page_key_;
};

// The one record of a file, or the first. It is authentic only under this key and as this kind.
enum class RecordKind : uint8_t { kLabel, kScript };
SealedRecord SealAs(RecordKind kind, const Key& job_key, const Record& record);
RecordReader ReaderOf(RecordKind kind, Host& host, const Key& job_key, const FileEntry& file);

}  // namespace tacit::cluster
