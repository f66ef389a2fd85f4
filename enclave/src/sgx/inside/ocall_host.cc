#include "sgx/inside/ocall_host.h"

#include <algorithm>
#include <string>

#include "platform/host_failure.h"
#include "platform/limits.h"
#include "sgx/outcome.h"
#include "tacit_t.h"

namespace tacit {
namespace {

constexpr size_t kUsualFiles = 1024;
constexpr size_t kMaxFiles = size_t{1} << 20;

[[noreturn]] void Fail(const std::string& reason, HostFailure failure = HostFailure::kOther) {
  throw ErrorOf(failure, "The enclave's host reports: " + reason);
}

template <typename Ocall, typename... Arguments>
void CallOut(Ocall ocall, Arguments... arguments) {
  tacit_outcome outcome{};
  const oe_result_t result = ocall(&outcome, arguments...);
  if (result != OE_OK) Fail(oe_result_str(result));
  if (outcome.failed != 0) Fail(ReasonOf(outcome), static_cast<HostFailure>(outcome.failed));
}

uint32_t Kind(FileId file) { return static_cast<uint32_t>(file.kind); }

// The room at least doubles each time, so a host cannot keep this going.
std::vector<tacit_file> ListFiles() {
  std::vector<tacit_file> files(kUsualFiles);
  while (true) {
    size_t total = 0;
    CallOut(tacit_list, files.data(), files.size(), &total);
    if (total > kMaxFiles) Fail("over " + std::to_string(kMaxFiles) + " files");
    if (total <= files.size()) {
      files.resize(total);
      return files;
    }
    files.resize(std::max(total, 2 * files.size()));
  }
}

}  // namespace

void OcallHost::Read(FileId file, uint64_t offset, void* into, size_t bytes) {
  CallOut(tacit_read, Kind(file), file.number, offset, into, bytes);
}

void OcallHost::Write(FileId file, uint64_t offset, const void* from, size_t bytes) {
  CallOut(tacit_write, Kind(file), file.number, offset, from, bytes);
}

void OcallHost::Sync(FileId file) { CallOut(tacit_sync, Kind(file), file.number); }

void OcallHost::Remove(FileId file) { CallOut(tacit_remove, Kind(file), file.number); }

std::vector<FileEntry> OcallHost::List() {
  std::vector<FileEntry> entries;
  for (const tacit_file& file : ListFiles()) {
    if (file.kind > static_cast<uint64_t>(FileKind::kSpill)) Fail("a file of an unknown kind");
    entries.push_back({{static_cast<FileKind>(file.kind), file.number}, file.bytes});
  }
  return entries;
}

void OcallHost::Send(uint64_t session, const void* records, size_t bytes) {
  CallOut(tacit_send, session, records, bytes);
}

std::vector<uint8_t> OcallHost::AskCluster(const std::vector<uint8_t>& note) {
  std::vector<uint8_t> answer(kMaxAnswerBytes);
  size_t total = 0;
  CallOut(tacit_ask_cluster, note.data(), note.size(), answer.data(), answer.size(), &total);
  if (total > answer.size()) Fail("an answer that is too long");
  answer.resize(total);
  return answer;
}

void OcallHost::Observe(Reason reason, int step, uint64_t value) {
  CallOut(tacit_observe, static_cast<uint32_t>(reason), step, value);
}

}  // namespace tacit
