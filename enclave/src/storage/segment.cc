#include "storage/segment.h"

#include <algorithm>

#include "crypto/aead.h"
#include "kernels/words.h"
#include "storage/damage.h"
#include "storage/dictionary.h"

namespace tacit {
namespace {

constexpr size_t kPagesPerWrite = 16;

size_t SealedBytes(size_t words) { return words * sizeof(Word) + kTagBytes; }

// Dead rows and slack hold deleted values, or whatever last used the memory.
void CopyLiveWords(Context& context, const Plane& plane, const Plane& live, size_t chunk,
                   std::vector<Word>& page) {
  const size_t rows = plane.chunking().RowsIn(chunk);
  const ReadPins words(plane, chunk);
  const ReadPins mask(live, chunk);
  context.kernels<WordKernels>().apply(WordOp::kAnd, words[0], mask[0], page.data(), rows);
  std::fill_n(page.data() + rows, page.size() - rows, 0);
}

Part PartIn(PagePool& pool, const std::shared_ptr<const Segment>& segment, const Layout& layout,
            bool dense) {
  uint64_t plane = 0;
  const size_t chunks = Chunking{layout.count}.chunks();
  const auto next = [&] { return Plane::Stored(pool, layout.count, segment, plane++ * chunks); };
  return {AssembleRows(pool, layout, dense, next), segment};
}

}  // namespace

Segment::Segment(Host& host, const Key& database_key, const SegmentName& name, const Layout& layout,
                 bool dense)
    : host_(host),
      name_(name),
      key_(DeriveKey(database_key, name.salt, "tacit segment")),
      page_words_(Chunking{layout.count}.page_words()),
      pages_((layout.planes() + (dense ? 0 : 1)) * Chunking{layout.count}.chunks()) {}

uint64_t Segment::bytes() const { return pages_ * SealedBytes(page_words_); }

void Segment::Write(Context& context, const Relation& rows) const {
  const Planes planes = StoredPlanes(rows);
  const Chunking chunking = rows.chunking();
  const size_t words = chunking.page_words();
  const size_t pages = planes.size() * chunking.chunks();
  context.ParallelFor(DivideUp(pages, kPagesPerWrite), [&](size_t task) {
    const size_t first = task * kPagesPerWrite;
    const size_t end = std::min(first + kPagesPerWrite, pages);
    std::vector<uint8_t> sealed((end - first) * SealedBytes(words));
    std::vector<Word> plain(words);
    for (size_t page = first; page < end; ++page) {
      CopyLiveWords(context, planes[page / chunking.chunks()], rows.live, page % chunking.chunks(),
                    plain);
      Seal(key_, page, plain.data(), words * sizeof(Word),
           &sealed[(page - first) * SealedBytes(words)]);
    }
    host_.Write(file(), first * SealedBytes(words), sealed.data(), sealed.size());
  });
  host_.Sync(file());
}

void Segment::Load(uint64_t index, Word* into, size_t words) const {
  std::vector<uint8_t> sealed(SealedBytes(words));
  host_.Read(file(), index * sealed.size(), sealed.data(), sealed.size());
  RequireIntact(Unseal(key_, index, sealed.data(), words * sizeof(Word), into),
                "a page of a table has been changed");
}

void Segment::Verify(Context& context) const {
  context.ParallelFor(pages_, [&](size_t page) {
    std::vector<Word> plain(page_words_);
    Load(page, plain.data(), plain.size());
  });
}

Segments::Segments(Host& host, const std::vector<FileEntry>& files) : host_(host) {
  for (const FileEntry& file : files) {
    if (file.id.kind != FileKind::kSegment) continue;
    files_[file.id.number].bytes_at_start = file.bytes;
    next_number_ = std::max(next_number_, file.id.number + 1);
  }
}

Part Segments::Save(Context& context, const Key& database_key, const Relation& rows) {
  const Layout layout = LayoutOf(rows);
  if (rows.slots() == 0) {
    return {DenseRelation(context.pool(), 0, ZeroColumns(context.pool(), layout))};
  }
  if (rows.dense && layout.planes() == 0) return {rows};
  std::unique_lock lock(mutex_);
  const SegmentName name{next_number_++, RandomSalt()};
  const auto segment =
      std::make_shared<const Segment>(host_, database_key, name, layout, rows.dense);
  files_[name.number].segment = segment;
  lock.unlock();
  segment->Write(context, rows);
  return PartIn(context.pool(), segment, layout, rows.dense);
}

Part Segments::Save(Context& context, const Key& database_key, const Part& part) {
  Part saved = Save(context, database_key, part.rows);
  for (const auto& [column, dictionary] : part.dictionaries) {
    saved.dictionaries[column] = std::make_shared<const Dictionary>(
        Dictionary{Save(context, database_key, dictionary->entries.rows),
                   Save(context, database_key, dictionary->vector.rows), dictionary->start});
  }
  return saved;
}

Part Segments::Open(PagePool& pool, const Key& database_key, const SegmentName& name,
                    const Layout& layout, bool dense) {
  const auto segment = std::make_shared<const Segment>(host_, database_key, name, layout, dense);
  const std::lock_guard lock(mutex_);
  File& file = files_[name.number];
  RequireIntact(file.bytes_at_start >= segment->bytes(), "a segment is missing or cut short");
  file.segment = segment;
  return PartIn(pool, segment, layout, dense);
}

// Freeing a large file takes long, and every reply waits for the mutex.
void Segments::RemoveUnused() {
  for (const uint64_t number : TakeUnused()) {
    try {
      host_.Remove({FileKind::kSegment, number});
    } catch (const Error&) {
      // The file wastes space until the next call, and harms nothing.
      const std::lock_guard lock(mutex_);
      files_.try_emplace(number);
    }
  }
}

std::vector<uint64_t> Segments::TakeUnused() {
  const std::lock_guard lock(mutex_);
  std::vector<uint64_t> unused;
  for (const auto& [number, file] : files_) {
    if (file.segment.expired()) unused.push_back(number);
  }
  for (const uint64_t number : unused) files_.erase(number);
  return unused;
}

}  // namespace tacit
