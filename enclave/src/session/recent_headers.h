// A statement that runs again sends the same header, so a session keeps the last few, parsed.
// Leaks: nothing that the headers themselves do not.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "plan/json.h"

namespace tacit {

class RecentHeaders {
 public:
  Json Parse(const std::string& text) {
    if (text.size() > kMostBytes) return Json::Parse(text);
    if (const auto found = parsed_.find(text); found != parsed_.end()) return found->second;
    if (parsed_.size() == kMostHeaders) parsed_.clear();
    return parsed_.emplace(text, Json::Parse(text)).first->second;
  }

 private:
  static constexpr size_t kMostHeaders = 32;
  static constexpr size_t kMostBytes = 1024;

  std::unordered_map<std::string, Json> parsed_;
};

}  // namespace tacit
