// The instruction sets that kernels are built for, and the choice among them.
//
// A family of kernels is a struct of function pointers. Its *_simd.cc is compiled once for each
// instruction set, and defines BuiltFor<Family, kThisIsa>.
#pragma once

#include <vector>

namespace tacit {

enum class Isa { kPortable, kAvx2, kAvx512 };

// Those that this processor and its operating system support, slowest first.
std::vector<Isa> SupportedIsas();

const char* NameOf(Isa isa);

template <typename Family, Isa kIsa>
const Family& BuiltFor();

template <typename Family>
const Family& KernelsFor([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::kAvx512) return BuiltFor<Family, Isa::kAvx512>();
  if (isa == Isa::kAvx2) return BuiltFor<Family, Isa::kAvx2>();
#endif
  return BuiltFor<Family, Isa::kPortable>();
}

}  // namespace tacit
