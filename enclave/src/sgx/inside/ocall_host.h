// The enclave's Host. Each call leaves the enclave, and what comes back is checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/host.h"

namespace tacit {

// A call that fails, or whose answer is malformed, is an Error; see platform/host_failure.h.
class OcallHost : public Host {
 public:
  void Read(FileId file, uint64_t offset, void* into, size_t bytes) override;
  void Write(FileId file, uint64_t offset, const void* from, size_t bytes) override;
  void Sync(FileId file) override;
  void Remove(FileId file) override;
  std::vector<FileEntry> List() override;
  void Send(uint64_t session, const void* records, size_t bytes) override;
  void Observe(Reason reason, int step, uint64_t value) override;
  std::vector<uint8_t> AskCluster(const std::vector<uint8_t>& note) override;
};

}  // namespace tacit
