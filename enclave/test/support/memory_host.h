// An honest host that keeps its files in memory and records what it sees.
#pragma once

#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "platform/error.h"
#include "platform/host.h"

namespace tacit {

class MemoryHost : public Host {
 public:
  using Files = std::map<std::pair<FileKind, uint64_t>, std::vector<uint8_t>>;

  void Read(FileId file, uint64_t offset, void* into, size_t bytes) override {
    const std::lock_guard lock(mutex_);
    Record("read", file, offset, bytes);
    const auto found = files.find({file.kind, file.number});
    if (found == files.end() || offset + bytes > found->second.size()) {
      throw Error(sqlstate::kIoError, "No such bytes");
    }
    std::memcpy(into, found->second.data() + offset, bytes);
  }

  void Write(FileId file, uint64_t offset, const void* from, size_t bytes) override {
    const std::lock_guard lock(mutex_);
    Record("write", file, offset, bytes);
    std::vector<uint8_t>& content = files[{file.kind, file.number}];
    if (content.size() < offset + bytes) content.resize(offset + bytes);
    std::memcpy(content.data() + offset, from, bytes);
  }

  void Sync(FileId file) override {
    const std::lock_guard lock(mutex_);
    Record("sync", file, 0, 0);
  }

  void Remove(FileId file) override {
    const std::lock_guard lock(mutex_);
    Record("remove", file, 0, 0);
    files.erase({file.kind, file.number});
  }

  std::vector<FileEntry> List() override {
    const std::lock_guard lock(mutex_);
    std::vector<FileEntry> entries;
    for (const auto& [id, content] : files) {
      entries.push_back({{id.first, id.second}, content.size()});
    }
    return entries;
  }

  void Send(uint64_t session, const void* records, size_t bytes) override {
    const std::lock_guard lock(mutex_);
    trace.push_back("send " + std::to_string(bytes));
    sent[session].append(static_cast<const char*>(records), bytes);
  }

  void Observe(Reason reason, int step, uint64_t value) override {
    const std::lock_guard lock(mutex_);
    trace.push_back("reveal " + std::to_string(static_cast<int>(reason)) + " " +
                    std::to_string(step) + " " + std::to_string(value));
  }

  Files files;
  std::map<uint64_t, std::string> sent;
  std::vector<std::string> trace;

 private:
  void Record(const char* call, FileId file, uint64_t offset, size_t bytes) {
    trace.push_back(std::string(call) + " " + std::to_string(static_cast<int>(file.kind)) + " " +
                    std::to_string(file.number) + " " + std::to_string(offset) + " " +
                    std::to_string(bytes));
  }

  std::mutex mutex_;
};

}  // namespace tacit
