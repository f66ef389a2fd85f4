// What the fuzzers have in common. .ci/fuzz-engine builds and runs them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace tacit::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;
  // An exception that leaves it is a finding.
  void (*run)(std::string_view input);
  Inputs (*seeds)();
  // With none, libFuzzer changes the bytes.
  std::string (*mutate)(std::string_view input, unsigned seed) = nullptr;
};

std::vector<Target> SessionTargets();
std::vector<Target> ExpressionTargets();
std::vector<Target> FileTargets();
std::vector<Target> ClusterTargets();

inline void Require(bool holds, const std::string& finding) {
  if (holds) return;
  std::fprintf(stderr, "Finding: %s\n", finding.c_str());
  std::abort();
}

// An input as a run of choices. Past its end, each is the first.
class Choices {
 public:
  explicit Choices(std::string_view input) : rest_(input) {}

  bool empty() const { return rest_.empty(); }

  std::string_view Bytes(size_t most) {
    const std::string_view taken = rest_.substr(0, most);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  size_t Below(size_t end) {
    size_t bits = 0;
    for (size_t range = end - 1; range != 0 && !empty(); range >>= 8) {
      bits = bits << 8 | static_cast<uint8_t>(Bytes(1).front());
    }
    return bits % end;
  }

  template <typename List>
  auto& Among(List& list) {
    return list[Below(list.size())];
  }

  // Small, or about a power of two, or the negative of such a one.
  uint64_t Number() {
    const size_t kind = Below(8);
    const uint64_t number =
        kind % 4 != 3 ? Below(kind % 4 == 2 ? 256 : 8) : (uint64_t{1} << Below(64)) + Below(3) - 1;
    return kind >= 6 ? 0 - number : number;
  }

  // One change to a list of numbers.
  template <typename Item>
  void Change(std::vector<Item>& list) {
    if (list.empty()) return list.push_back(static_cast<Item>(Number()));
    const auto at = list.begin() + static_cast<std::ptrdiff_t>(Below(list.size()));
    const size_t kind = Below(16);
    if (kind < 7) {
      *at = static_cast<Item>(Number());
    } else if (kind < 13) {
      *at += kind % 2 == 0 ? Item{1} : static_cast<Item>(-1);
    } else if (kind == 13) {
      list.insert(at, static_cast<Item>(Number()));
    } else {
      list.erase(at,
                 at + std::min<std::ptrdiff_t>(kind == 14 ? 1 : Number() % 65536, list.end() - at));
    }
  }

 private:
  std::string_view rest_;
};

}  // namespace tacit::fuzz
