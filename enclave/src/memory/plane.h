// One word for each row of a relation, in chunks that can spill.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "memory/page_pool.h"
#include "platform/limits.h"
#include "platform/sizes.h"

namespace tacit {

// How a number of rows falls into chunks.
struct Chunking {
  size_t chunks() const { return DivideUp(rows, kChunkRows); }
  size_t RowsIn(size_t chunk) const { return std::min(kChunkRows, rows - chunk * kChunkRows); }
  // What a kernel is given: the chunk's rows and some slack.
  size_t PaddedRowsIn(size_t chunk) const { return RoundUp(RowsIn(chunk), kBlockRows); }
  // The words in each page, the last included. Always a power of two.
  size_t page_words() const { return PowerOfTwoUp(std::clamp(rows, kBlockRows, kChunkRows)); }

  size_t rows;
};

// Refuses more rows than a plane can have.
void RequireSlotsFit(size_t rows);

// A handle: copies share their pages. Whoever allocates a plane fills it, and after that nobody
// writes to it. The words past its last row, the slack, may be read and are unspecified.
class Plane {
 public:
  // No plane at all.
  Plane() = default;

  static Plane Allocate(PagePool& pool, size_t rows);
  // `word` in every row and in the slack. It takes one page, however many rows it has.
  static Plane Filled(PagePool& pool, size_t rows, Word word);
  // Chunk c is page `first_page + c` of the source, which has Chunking{rows}.page_words() words.
  static Plane Stored(PagePool& pool, size_t rows, const std::shared_ptr<const PageSource>& source,
                      uint64_t first_page);

  explicit operator bool() const { return only_page_ != nullptr || pages_ != nullptr; }
  size_t rows() const { return rows_; }
  Chunking chunking() const { return Chunking{rows_}; }
  Page& page(size_t chunk) const { return only_page_ != nullptr ? *only_page_ : *(*pages_)[chunk]; }

  // The first rows, with no copy. Those after them become slack.
  Plane Prefix(size_t rows) const;

  // Copies rows out or in, across chunks.
  void Read(size_t first_row, size_t rows, Word* into) const;
  void Write(size_t first_row, size_t rows, const Word* from) const;

 private:
  using Pages = std::vector<std::shared_ptr<Page>>;

  Plane(size_t rows, Pages pages);
  Plane(size_t rows, std::shared_ptr<Page> only_page)
      : rows_(rows), only_page_(std::move(only_page)) {}

  size_t rows_ = 0;
  // One or the other. A keyed statement's planes are tiny, and a list would be most of their cost.
  std::shared_ptr<Page> only_page_;
  std::shared_ptr<const Pages> pages_;
};

using Planes = std::vector<Plane>;

Planes AllocatePlanes(PagePool& pool, size_t count, size_t rows);

// Keeps one chunk of some planes in memory. It must not outlive them.
template <typename WordType>
class Pins {
 public:
  Pins() = default;
  Pins(const Plane& plane, size_t chunk) : Pins() { Add(plane, chunk); }
  Pins(const Planes& planes, size_t chunk) : Pins() {
    Reserve(planes.size());
    for (const Plane& plane : planes) Add(plane, chunk);
  }
  Pins(const Pins&) = delete;
  Pins& operator=(const Pins&) = delete;
  ~Pins() {
    for (size_t i = 0; i < words_.size(); ++i) pages_[i]->Unpin();
  }

  WordType* Add(const Plane& plane, size_t chunk) {
    if (words_.size() == words_.capacity()) Reserve(2 * words_.size() + 4);
    pages_.resize(words_.size());
    pages_.push_back(&plane.page(chunk));
    words_.push_back(pages_.back()->Pin(!std::is_const_v<WordType>));
    return words_.back();
  }

  size_t size() const { return words_.size(); }
  WordType* operator[](size_t plane) const { return words_[plane]; }
  WordType* const* data() const { return words_.data(); }

 private:
  void Reserve(size_t count) {
    pages_.reserve(count);
    words_.reserve(count);
  }

  std::vector<Page*> pages_;
  std::vector<WordType*> words_;
};

using ReadPins = Pins<const Word>;
using WritePins = Pins<Word>;

}  // namespace tacit
