#include "sgx/outside/ocalls.h"

#include <algorithm>
#include <vector>

#include "sgx/outcome.h"
#include "tacit_u.h"

namespace tacit {
namespace {

thread_local Host* answering = nullptr;

FileId File(uint32_t kind, uint64_t number) { return {static_cast<FileKind>(kind), number}; }

}  // namespace

void AnswerOcallsWith(Host& host) { answering = &host; }

}  // namespace tacit

using tacit::answering;
using tacit::File;
using tacit::OutcomeOf;

tacit_outcome tacit_read(uint32_t kind, uint64_t number, uint64_t offset, void* into,
                         size_t bytes) {
  return OutcomeOf([&] { answering->Read(File(kind, number), offset, into, bytes); });
}

tacit_outcome tacit_write(uint32_t kind, uint64_t number, uint64_t offset, const void* data,
                          size_t bytes) {
  return OutcomeOf([&] { answering->Write(File(kind, number), offset, data, bytes); });
}

tacit_outcome tacit_sync(uint32_t kind, uint64_t number) {
  return OutcomeOf([&] { answering->Sync(File(kind, number)); });
}

tacit_outcome tacit_remove(uint32_t kind, uint64_t number) {
  return OutcomeOf([&] { answering->Remove(File(kind, number)); });
}

tacit_outcome tacit_list(tacit_file* files, size_t room, size_t* total) {
  return OutcomeOf([&] {
    const std::vector<tacit::FileEntry> entries = answering->List();
    *total = entries.size();
    for (size_t i = 0; i < std::min(room, entries.size()); ++i) {
      const auto& [id, bytes] = entries[i];
      files[i] = {static_cast<uint64_t>(id.kind), id.number, bytes};
    }
  });
}

tacit_outcome tacit_send(uint64_t session, const void* records, size_t bytes) {
  return OutcomeOf([&] { answering->Send(session, records, bytes); });
}

tacit_outcome tacit_ask_cluster(const void* note, size_t bytes, void* answer, size_t room,
                                size_t* total) {
  return OutcomeOf([&] {
    const auto* start = static_cast<const uint8_t*>(note);
    const std::vector<uint8_t> whole = answering->AskCluster({start, start + bytes});
    *total = whole.size();
    std::copy_n(whole.data(), std::min(room, whole.size()), static_cast<uint8_t*>(answer));
  });
}

tacit_outcome tacit_observe(uint32_t reason, int32_t step, uint64_t value) {
  return OutcomeOf([&] { answering->Observe(static_cast<tacit::Reason>(reason), step, value); });
}
