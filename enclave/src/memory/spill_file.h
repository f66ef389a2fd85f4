// Sealed host memory for pages that do not fit the budget.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "crypto/key.h"
#include "platform/host.h"
#include "platform/limits.h"

namespace tacit {

// Where a page is, and the nonce of its latest copy. The engine keeps it, so the host can pass off
// neither another page nor an earlier copy.
struct SpillTicket {
  bool held() const { return nonce != 0; }

  uint64_t place = 0;
  uint64_t nonce = 0;
};

// Its key lives as long as this object, and is stored nowhere. It is kept in several files, so that
// the host gets the room back once a large statement is over.
class SpillFile {
 public:
  static constexpr size_t kPlacesPerFile = 1024;

  // What an engine leaves behind is of no use without its key.
  static void RemoveAll(Host& host);

  explicit SpillFile(Host& host) : host_(host), key_(Key::Random()) {}

  void Write(SpillTicket& ticket, const Word* page, size_t words);
  void Read(const SpillTicket& ticket, Word* page, size_t words) const;
  void Release(const SpillTicket& ticket);

 private:
  uint64_t TakeFirstFreePlace();

  Host& host_;
  const Key key_;

  std::mutex mutex_;
  uint64_t last_nonce_ = 0;
  std::vector<std::bitset<kPlacesPerFile>> taken_;  // For each file.
};

}  // namespace tacit
