#include "expressions/circuit.h"

#include <algorithm>

#include "platform/error.h"

namespace tacit::expressions {
namespace {

uint64_t Mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> kWordBits;
}

[[noreturn]] void RefuseAsTooLarge() {
  throw Error(sqlstate::kTooComplex,
              "An expression is too large for the width of its values. Split it up, or put a "
              "long list of values in a table.");
}

}  // namespace

Circuit::Circuit(Isa isa) : isa_(isa) {
  // Growing would be much of a small circuit's cost.
  constexpr size_t kUsualWires = 24;
  wires_.reserve(kUsualWires);
  gates_.reserve(kUsualWires);
  pins_.reserve(4 * kUsualWires);
  zero_ = Constant(0);
  ones_ = Constant(kAllOnes);
}

Wire Circuit::Read(const Plane& plane, bool uniform) {
  const auto [found, added] = wire_by_source_.try_emplace(&plane, wires_.size());
  if (added) wires_.push_back({uniform, {}, &plane, {}});
  return {this, found->second};
}

Wire Circuit::Constant(Word word) {
  const Wire wire = Emit(kernels<WordKernels>().fill, {}, word);
  wires_[wire.id].constant = word;
  return wire;
}

Wire Circuit::Complement(Wire wire) {
  const WireFacts facts = wires_[wire.id];
  if (facts.constant) return Constant(~*facts.constant);
  if (facts.complement) return {this, *facts.complement};
  const Wire complement = Emit(kernels<WordKernels>().bit_not, {wire});
  wires_[complement.id].complement = wire.id;
  return complement;
}

Wire Circuit::Emit(Kernel kernel, std::initializer_list<Wire> inputs, Word immediate) {
  return {this, AddGate(kernel, inputs.begin(), inputs.size(), 1, immediate)};
}

std::pair<Wire, Wire> Circuit::EmitPair(Kernel kernel, std::initializer_list<Wire> inputs) {
  const uint32_t first = AddGate(kernel, inputs.begin(), inputs.size(), 2, 0);
  return {{this, first}, {this, first + 1}};
}

Wires Circuit::EmitMany(Kernel kernel, const Wires& inputs, size_t outputs, Word immediate) {
  uint32_t id = AddGate(kernel, inputs.data(), inputs.size(), outputs, immediate);
  Wires wires(outputs);
  for (Wire& wire : wires) wire = {this, id++};
  return wires;
}

void Circuit::Spend(size_t pins) {
  work_ += pins;
  if (work_ > kMaxCircuitWork) RefuseAsTooLarge();
}

bool Circuit::SameGate(const Gate& a, const Gate& b) const {
  const uint32_t* const inputs = pins_.data() + a.first_pin;
  return a.kernel == b.kernel && a.immediate == b.immediate && a.inputs == b.inputs &&
         a.outputs == b.outputs &&
         std::equal(inputs, inputs + a.inputs, pins_.data() + b.first_pin);
}

uint32_t Circuit::AddGate(Kernel kernel, const Wire* inputs, size_t count, size_t outputs,
                          Word immediate) {
  if (pins_.size() + count + outputs > kMaxCircuitPins) RefuseAsTooLarge();
  Spend(count + outputs);
  const Gate gate{kernel, immediate, static_cast<uint32_t>(pins_.size()),
                  static_cast<uint32_t>(count), static_cast<uint32_t>(outputs)};
  uint64_t hash = Mix(Mix(0, reinterpret_cast<uintptr_t>(kernel)), immediate);
  WireFacts facts;
  facts.uniform = true;
  for (size_t i = 0; i < count; ++i) {
    pins_.push_back(inputs[i].id);
    hash = Mix(hash, inputs[i].id);
    facts.uniform &= wires_[inputs[i].id].uniform;
  }

  const auto [found, added] = gate_by_hash_.try_emplace(hash, gates_.size());
  if (!added && SameGate(gates_[found->second], gate)) {
    pins_.resize(gate.first_pin);
    return pins_[gates_[found->second].first_pin + count];
  }
  gates_.push_back(gate);
  for (size_t i = 0; i < outputs; ++i) {
    pins_.push_back(static_cast<uint32_t>(wires_.size()));
    wires_.push_back(facts);
  }
  return pins_[gate.first_pin + count];
}

}  // namespace tacit::expressions
