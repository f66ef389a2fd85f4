#include "memory/plane.h"

#include <string>
#include <utility>

#include "platform/error.h"

namespace tacit {
namespace {

Chunking CheckedChunking(size_t rows) {
  RequireSlotsFit(rows);
  return Chunking{rows};
}

// Calls visit(chunk, first row in it, rows in it, rows before it) for each chunk of a range.
template <typename Visit>
void ForEachPiece(size_t first_row, size_t rows, Visit visit) {
  for (size_t done = 0; done < rows;) {
    const size_t at = (first_row + done) % kChunkRows;
    const size_t piece = std::min(rows - done, kChunkRows - at);
    visit((first_row + done) / kChunkRows, at, piece, done);
    done += piece;
  }
}

}  // namespace

void RequireSlotsFit(size_t rows) {
  if (rows > kMaxSlots) {
    throw Error(sqlstate::kLimitExceeded, "A table or intermediate result would have " +
                                              std::to_string(rows) + " rows. The limit is " +
                                              std::to_string(kMaxSlots) + ".");
  }
}

Plane::Plane(size_t rows, Pages pages)
    : rows_(rows), pages_(std::make_shared<const Pages>(std::move(pages))) {}

Plane Plane::Allocate(PagePool& pool, size_t rows) {
  const Chunking chunking = CheckedChunking(rows);
  const size_t words = chunking.page_words();
  if (chunking.chunks() == 1) return {rows, pool.NewPage(words)};
  Pages pages(chunking.chunks());
  for (auto& page : pages) page = pool.NewPage(words);
  return {rows, std::move(pages)};
}

Plane Plane::Filled(PagePool& pool, size_t rows, Word word) {
  const Chunking chunking = CheckedChunking(rows);
  auto page = pool.NewPage(chunking.page_words());
  std::fill_n(page->Pin(true), chunking.page_words(), word);
  page->Unpin();
  return {rows, std::move(page)};
}

Plane Plane::Stored(PagePool& pool, size_t rows, const std::shared_ptr<const PageSource>& source,
                    uint64_t first_page) {
  const Chunking chunking = CheckedChunking(rows);
  const size_t words = chunking.page_words();
  Pages pages(chunking.chunks());
  for (auto& page : pages) page = std::make_shared<Page>(pool, words, source, first_page++);
  return {rows, std::move(pages)};
}

Plane Plane::Prefix(size_t rows) const {
  if (only_page_ != nullptr) return {rows, only_page_};
  const auto chunks = static_cast<std::ptrdiff_t>(Chunking{rows}.chunks());
  return {rows, Pages(pages_->begin(), pages_->begin() + chunks)};
}

void Plane::Read(size_t first_row, size_t rows, Word* into) const {
  ForEachPiece(first_row, rows, [&](size_t chunk, size_t at, size_t piece, size_t done) {
    std::copy_n(page(chunk).Pin(false) + at, piece, into + done);
    page(chunk).Unpin();
  });
}

void Plane::Write(size_t first_row, size_t rows, const Word* from) const {
  ForEachPiece(first_row, rows, [&](size_t chunk, size_t at, size_t piece, size_t done) {
    std::copy_n(from + done, piece, page(chunk).Pin(true) + at);
    page(chunk).Unpin();
  });
}

Planes AllocatePlanes(PagePool& pool, size_t count, size_t rows) {
  Planes planes(count);
  for (Plane& plane : planes) plane = Plane::Allocate(pool, rows);
  return planes;
}

}  // namespace tacit
