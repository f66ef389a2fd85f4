#include "memory/spill_file.h"

#include "crypto/aead.h"
#include "platform/error.h"

namespace tacit {
namespace {

constexpr FileId kFile{FileKind::kSpill, 0};
constexpr size_t kPlaceBytes = kChunkRows * sizeof(Word) + kTagBytes;

}  // namespace

void SpillFile::Write(SpillTicket& ticket, const Word* page, size_t words) {
  {
    const std::lock_guard lock(mutex_);
    if (!ticket.held()) {
      if (free_places_.empty()) free_places_.push_back(places_++);
      ticket.place = free_places_.back();
      free_places_.pop_back();
    }
    ticket.nonce = ++last_nonce_;
  }
  std::vector<uint8_t> sealed(words * sizeof(Word) + kTagBytes);
  Seal(key_, ticket.nonce, page, words * sizeof(Word), sealed.data());
  host_.Write(kFile, ticket.place * kPlaceBytes, sealed.data(), sealed.size());
}

void SpillFile::Read(const SpillTicket& ticket, Word* page, size_t words) const {
  std::vector<uint8_t> sealed(words * sizeof(Word) + kTagBytes);
  host_.Read(kFile, ticket.place * kPlaceBytes, sealed.data(), sealed.size());
  if (!Unseal(key_, ticket.nonce, sealed.data(), words * sizeof(Word), page)) {
    throw Error(sqlstate::kDataCorrupted, "The host changed a page that the engine had spilled");
  }
}

void SpillFile::Release(const SpillTicket& ticket) {
  if (!ticket.held()) return;
  const std::lock_guard lock(mutex_);
  free_places_.push_back(ticket.place);
}

}  // namespace tacit
