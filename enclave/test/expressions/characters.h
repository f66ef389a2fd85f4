// UTF-8 text as a list of its characters.
#pragma once

#include <string>
#include <vector>

namespace tacit {

using Characters = std::vector<std::string>;

inline Characters CharactersOf(const std::string& text) {
  Characters characters;
  for (const char byte : text) {
    if ((byte & 0xc0) != 0x80) characters.emplace_back();
    characters.back() += byte;
  }
  return characters;
}

}  // namespace tacit
