// libFuzzer's calls. Besides its own flags there are --target=NAME, and --seeds=FOLDER, which first
// writes the target's seeds there. With no target, it lists them.
#include <fstream>

#include "fuzz/target.h"

namespace tacit::fuzz {
namespace {

Target chosen{};

std::string FlagValue(const std::vector<std::string_view>& arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.substr(0, flag.size()) == flag) return std::string(argument.substr(flag.size()));
  }
  return "";
}

void Choose(const std::string& name) {
  for (const auto family : {SessionTargets, ExpressionTargets, FileTargets, ClusterTargets}) {
    for (const Target& target : family()) {
      if (name.empty()) std::puts(std::string(target.name).c_str());
      if (name == target.name) chosen = target;
    }
  }
  if (chosen.run != nullptr) return;
  if (!name.empty()) std::fprintf(stderr, "There is no target %s\n", name.c_str());
  std::exit(name.empty() ? EXIT_SUCCESS : EXIT_FAILURE);
}

void WriteSeeds(const std::string& folder) {
  size_t number = 0;
  for (const std::string& seed : chosen.seeds()) {
    std::ofstream file(folder + "/seed-" + std::to_string(number++), std::ios::binary);
    Require(static_cast<bool>(file << seed), "cannot write to " + folder);
  }
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

// libFuzzer looks the optional two up as weak symbols.
#pragma GCC visibility push(default)

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  const std::vector<std::string_view> arguments(*values, *values + *count);
  Choose(FlagValue(arguments, "--target="));
  const std::string folder = FlagValue(arguments, "--seeds=");
  if (!folder.empty()) WriteSeeds(folder);
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  if (chosen.mutate == nullptr) return LLVMFuzzerMutate(data, size, most);
  char* const text = reinterpret_cast<char*>(data);
  const std::string next = chosen.mutate({text, size}, seed);
  return next.size() <= most ? next.copy(text, most) : size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen.run({reinterpret_cast<const char*>(data), size});
  return 0;
}

#pragma GCC visibility pop

}  // namespace tacit::fuzz
