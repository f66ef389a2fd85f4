// Expressions compile to a circuit: gates, each a call of one kernel, joined by wires, each one
// word of every row. A circuit is public and has no branches, so code that builds one may branch
// freely.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "expressions/kernel.h"
#include "kernels/isa.h"

namespace tacit {
class Plane;
}

namespace tacit::expressions {

class Circuit;

struct Wire {
  // These ask whether two wires are the same wire, and nothing about their words.
  bool operator==(Wire other) const { return id == other.id; }
  bool operator!=(Wire other) const { return id != other.id; }

  Circuit* circuit = nullptr;
  uint32_t id = 0;
};

using Wires = std::vector<Wire>;

struct WireFacts {
  // The same in every row, so computed once.
  bool uniform = false;
  std::optional<Word> constant;
  // Where its words come from, if not from a gate. A uniform wire takes the first row.
  const Plane* source = nullptr;
  // The wire that this is the bitwise NOT of.
  std::optional<uint32_t> complement;
};

struct Gate {
  Kernel kernel;
  Word immediate;
  uint32_t first_pin;  // Its wires are in Circuit::pins from here on, the inputs first.
  uint32_t inputs;
  uint32_t outputs;
};

class Circuit {
 public:
  explicit Circuit(Isa isa);
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;

  template <typename Family>
  const Family& kernels() const {
    return KernelsFor<Family>(isa_);
  }

  // The plane must outlive the circuit.
  Wire Read(const Plane& plane, bool uniform);
  Wire Constant(Word word);
  Wire zero() const { return zero_; }
  Wire ones() const { return ones_; }
  Wire Complement(Wire wire);

  // Adds a gate, unless there is one just like it. That is what shares common subexpressions.
  Wire Emit(Kernel kernel, std::initializer_list<Wire> inputs, Word immediate = 0);
  std::pair<Wire, Wire> EmitPair(Kernel kernel, std::initializer_list<Wire> inputs);
  Wires EmitMany(Kernel kernel, const Wires& inputs, size_t outputs, Word immediate = 0);

  // Counts work that adds no gate, and refuses a circuit that takes too much.
  void Spend(size_t pins);

  const std::vector<WireFacts>& wires() const { return wires_; }
  // Each comes after those that it reads from.
  const std::vector<Gate>& gates() const { return gates_; }
  const std::vector<uint32_t>& pins() const { return pins_; }

 private:
  // Returns the first output. The others follow it.
  uint32_t AddGate(Kernel kernel, const Wire* inputs, size_t count, size_t outputs, Word immediate);
  bool SameGate(const Gate& a, const Gate& b) const;

  const Isa isa_;
  std::vector<WireFacts> wires_;
  std::vector<Gate> gates_;
  std::vector<uint32_t> pins_;
  std::unordered_map<uint64_t, uint32_t> gate_by_hash_;
  std::unordered_map<const Plane*, uint32_t> wire_by_source_;
  size_t work_ = 0;
  Wire zero_;
  Wire ones_;
};

inline const WireFacts& FactsOf(Wire wire) { return wire.circuit->wires()[wire.id]; }

}  // namespace tacit::expressions
