// Immutable files of sealed pages. Each has a key of its own, and a page's number is its nonce, so
// a page is authentic in one place of one file only.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "crypto/digest.h"
#include "crypto/key.h"
#include "memory/page_pool.h"
#include "relation/context.h"
#include "storage/part.h"

namespace tacit {

struct SegmentName {
  uint64_t number = 0;
  Digest salt{};
};

class Segment : public PageSource {
 public:
  Segment(Host& host, const Key& database_key, const SegmentName& name, const Layout& layout,
          bool dense);

  const SegmentName& name() const { return name_; }
  uint64_t bytes() const;

  // Once only. Dead rows and slack are stored as zeros. Returns when the file is durable.
  // Leaks: the number of planes and their rows.
  void Write(Context& context, const Relation& rows) const;
  void Load(uint64_t index, Word* into, size_t words) const override;
  // Reads and authenticates every page.
  void Verify(Context& context) const;

 private:
  FileId file() const { return {FileKind::kSegment, name_.number}; }

  Host& host_;
  const SegmentName name_;
  const Key key_;
  const size_t page_words_;
  const uint64_t pages_;
};

// All of a database's segments. A file lasts as long as any plane or part refers to it.
class Segments {
 public:
  Segments(Host& host, const std::vector<FileEntry>& files);

  // The same rows, in a new file and loaded from it on demand.
  Part Save(Context& context, const Key& database_key, const Relation& rows);
  // Likewise, with a file for the entries and one for the vector of each dictionary.
  Part Save(Context& context, const Key& database_key, const Part& part);
  // Rows that Save wrote before the engine started.
  Part Open(PagePool& pool, const Key& database_key, const SegmentName& name, const Layout& layout,
            bool dense);

  void RemoveUnused();

 private:
  struct File {
    std::weak_ptr<const Segment> segment;
    uint64_t bytes_at_start = 0;
  };

  std::vector<uint64_t> TakeUnused();

  Host& host_;

  std::mutex mutex_;
  std::map<uint64_t, File> files_;
  uint64_t next_number_ = 1;
};

}  // namespace tacit
