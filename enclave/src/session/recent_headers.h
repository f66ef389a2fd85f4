// A statement that runs again sends the same header, so a session keeps the last few, parsed.
// Leaks: nothing that the headers themselves do not.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <unordered_map>

#include "session/requests.h"

namespace tacit {

class RecentHeaders {
 public:
  std::shared_ptr<ParsedHeader> Parse(const std::string& text) {
    if (text.size() > kMostBytes) return Parsed(text);
    if (const auto found = parsed_.find(text); found != parsed_.end()) return found->second;
    if (parsed_.size() == kMostHeaders) parsed_.clear();
    return parsed_.emplace(text, Parsed(text)).first->second;
  }

 private:
  static constexpr size_t kMostHeaders = 32;
  static constexpr size_t kMostBytes = 1024;

  static std::shared_ptr<ParsedHeader> Parsed(const std::string& text) {
    return std::make_shared<ParsedHeader>(ParsedHeader{Json::Parse(text)});
  }

  std::unordered_map<std::string, std::shared_ptr<ParsedHeader>> parsed_;
};

}  // namespace tacit
