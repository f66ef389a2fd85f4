#include "memory/spill_file.h"

#include "crypto/aead.h"
#include "platform/error.h"

namespace tacit {
namespace {

constexpr size_t kPlaceBytes = kChunkRows * sizeof(Word) + kTagBytes;

FileId FileOf(const SpillTicket& ticket) {
  return {FileKind::kSpill, ticket.place / SpillFile::kPlacesPerFile};
}

size_t PlaceInFile(const SpillTicket& ticket) { return ticket.place % SpillFile::kPlacesPerFile; }

}  // namespace

void SpillFile::RemoveAll(Host& host) {
  for (const FileEntry& file : host.List()) {
    if (file.id.kind == FileKind::kSpill) host.Remove(file.id);
  }
}

void SpillFile::Write(SpillTicket& ticket, const Word* page, size_t words) {
  {
    const std::lock_guard lock(mutex_);
    if (!ticket.held()) ticket.place = TakeFirstFreePlace();
    ticket.nonce = ++last_nonce_;
  }
  std::vector<uint8_t> sealed(words * sizeof(Word) + kTagBytes);
  Seal(key_, ticket.nonce, page, words * sizeof(Word), sealed.data());
  host_.Write(FileOf(ticket), PlaceInFile(ticket) * kPlaceBytes, sealed.data(), sealed.size());
}

void SpillFile::Read(const SpillTicket& ticket, Word* page, size_t words) const {
  std::vector<uint8_t> sealed(words * sizeof(Word) + kTagBytes);
  host_.Read(FileOf(ticket), PlaceInFile(ticket) * kPlaceBytes, sealed.data(), sealed.size());
  if (!Unseal(key_, ticket.nonce, sealed.data(), words * sizeof(Word), page)) {
    throw Error(sqlstate::kDataCorrupted, "The host changed a page that the engine had spilled");
  }
}

void SpillFile::Release(const SpillTicket& ticket) {
  if (!ticket.held()) return;
  const std::lock_guard lock(mutex_);
  const FileId file = FileOf(ticket);
  // The first file stays, or a statement that barely spills would make and remove it over and over.
  if (taken_[file.number].reset(PlaceInFile(ticket)).any() || file.number == 0) return;
  try {
    host_.Remove(file);
  } catch (const Error&) {
    // The file wastes room until it is used again, and harms nothing.
  }
}

uint64_t SpillFile::TakeFirstFreePlace() {
  size_t file = 0;
  while (file < taken_.size() && taken_[file].all()) ++file;
  if (file == taken_.size()) taken_.emplace_back();
  size_t place = 0;
  while (taken_[file][place]) ++place;
  taken_[file].set(place);
  return file * kPlacesPerFile + place;
}

}  // namespace tacit
