#include "expressions/program.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "expressions/gates.h"
#include "expressions/value.h"
#include "kernels/moving.h"

namespace tacit::expressions {
namespace {

// A batch passes through all the gates while its registers stay in the cache.
constexpr size_t kMaxBatchRows = 512;
constexpr size_t kRegisterFileBytes = size_t{256} << 10;

constexpr size_t kEveryRow = ~size_t{0};

// Memory that is left as it was found. It is aligned by hand, since aligned allocation is slow.
class Registers {
 public:
  Registers(size_t count, size_t rows) : rows_(rows), words_(new Word[count * rows + kLineWords]) {
    void* start = words_.get();
    size_t room = kLineWords * sizeof(Word);
    first_ = static_cast<Word*>(std::align(kLineWords * sizeof(Word), 1, start, room));
  }

  Word* operator[](size_t index) const { return first_ + index * rows_; }

 private:
  size_t rows_;
  std::unique_ptr<Word[]> words_;
  Word* first_;
};

// The gates that the outputs need, and a place for each of their wires: a page, which is used where
// it lies, one group for a uniform wire, or else a register.
class Program {
 public:
  Program(Context& context, const Circuit& circuit, const Wires& outputs, Wire faults)
      : context_(context),
        circuit_(circuit),
        faults_(faults),
        last_reader_(circuit.wires().size(), kUnused),
        planes_(circuit.wires().size()),
        operands_(circuit.wires().size()) {
    for (const Wire wire : outputs) last_reader_[wire.id] = kOutput;
    last_reader_[faults.id] = kOutput;
    KeepNeededGates();
  }

  Planes Run(size_t rows, const Wires& outputs) {
    const Registers uniforms = ComputeUniformWires();
    Planes results = PlaceOutputs(rows, rows, outputs);
    if (row_gates_.empty()) return results;
    const Chunking chunking{rows};
    context_.ParallelFor(chunking.chunks(), [&](size_t chunk) {
      WritePins written;
      for (const uint32_t wire : written_) written.Add(*planes_[wire], chunk);
      RunChunk(chunking, chunk, written);
    });
    return results;
  }

  void Stream(size_t rows, const Wires& outputs, const ChunkSink& sink) {
    const Registers uniforms = ComputeUniformWires();
    const Planes whole = PlaceOutputs(rows, 0, outputs);
    std::vector<std::optional<size_t>> computed(planes_.size());
    for (size_t i = 0; i < written_.size(); ++i) computed[written_[i]] = i;
    const Chunking chunking{rows};
    context_.ParallelFor(chunking.chunks(), [&](size_t chunk) {
      const Planes scratch =
          AllocatePlanes(context_.pool(), written_.size(), chunking.page_words());
      const WritePins written(scratch, 0);
      if (!row_gates_.empty()) RunChunk(chunking, chunk, written);
      ReadPins pins;
      for (size_t i = 0; i < outputs.size(); ++i) {
        const std::optional<size_t> place = computed[outputs[i].id];
        pins.Add(place ? scratch[*place] : whole[i], place ? 0 : chunk);
      }
      sink({pins.data(), pins.size(), chunking.RowsIn(chunk)}, chunk);
    });
  }

 private:
  static constexpr uint32_t kUnused = ~uint32_t{0};
  static constexpr uint32_t kOutput = kUnused - 1;

  const uint32_t* InputsOf(const Gate& gate) const {
    return circuit_.pins().data() + gate.first_pin;
  }
  const uint32_t* OutputsOf(const Gate& gate) const { return InputsOf(gate) + gate.inputs; }

  void KeepNeededGates() {
    for (size_t i = circuit_.gates().size(); i-- > 0;) {
      const Gate& gate = circuit_.gates()[i];
      const uint32_t* const out = OutputsOf(gate);
      const auto is_read = [&](uint32_t wire) { return last_reader_[wire] != kUnused; };
      if (std::none_of(out, out + gate.outputs, is_read)) continue;
      // An output that nothing reads needs a place too, but only while its gate runs.
      std::for_each(InputsOf(gate), out + gate.outputs, [&](uint32_t wire) {
        if (!is_read(wire)) last_reader_[wire] = gate.first_pin;
      });
      (circuit_.wires()[*out].uniform ? uniform_gates_ : row_gates_).push_back(&gate);
    }
    std::reverse(uniform_gates_.begin(), uniform_gates_.end());
    std::reverse(row_gates_.begin(), row_gates_.end());
  }

  Registers ComputeUniformWires() {
    std::vector<uint32_t> wires;
    for (uint32_t wire = 0; wire < last_reader_.size(); ++wire) {
      if (last_reader_[wire] != kUnused && circuit_.wires()[wire].uniform) wires.push_back(wire);
    }
    Registers uniforms(wires.size(), kGroupRows);
    for (size_t i = 0; i < wires.size(); ++i) {
      operands_[wires[i]] = {uniforms[i], 0};
      if (const Plane* parameter = circuit_.wires()[wires[i]].source) {
        parameter->Read(0, 1, uniforms[i]);
        std::fill_n(uniforms[i] + 1, kGroupRows - 1, *uniforms[i]);
      }
    }
    RunGates(uniform_gates_, operands_, kGroupRows);
    return uniforms;
  }

  // A plane for each output. Those that gates will write have `computed_rows` rows.
  Planes PlaceOutputs(size_t rows, size_t computed_rows, const Wires& outputs) {
    Planes results;
    results.reserve(outputs.size());
    for (const Wire wire : outputs) {
      if (planes_[wire.id] == nullptr)
        planes_[wire.id] = &results.emplace_back(PlaneFor(wire, rows, computed_rows));
      else
        results.push_back(*planes_[wire.id]);
    }
    AssignRegisters();
    return results;
  }

  Plane PlaneFor(Wire output, size_t rows, size_t computed_rows) const {
    const WireFacts& facts = FactsOf(output);
    if (facts.uniform) return Plane::Filled(context_.pool(), rows, *operands_[output.id].words);
    return facts.source != nullptr ? *facts.source
                                   : Plane::Allocate(context_.pool(), computed_rows);
  }

  void AssignRegisters() {
    constexpr uint32_t kNone = ~uint32_t{0};
    std::vector<uint32_t> held(last_reader_.size(), kNone);
    std::vector<uint32_t> spare;
    for (const Gate* gate : row_gates_) {
      std::for_each(OutputsOf(*gate), OutputsOf(*gate) + gate->outputs, [&](uint32_t wire) {
        if (planes_[wire] != nullptr) return written_.push_back(wire);
        if (spare.empty()) spare.push_back(registers_++);
        held[wire] = spare.back();
        spare.pop_back();
        register_of_.emplace_back(wire, held[wire]);
      });
      std::for_each(InputsOf(*gate), OutputsOf(*gate) + gate->outputs, [&](uint32_t wire) {
        const WireFacts& facts = circuit_.wires()[wire];
        if (facts.source != nullptr && !facts.uniform) read_.push_back(wire);
        if (held[wire] != kNone && last_reader_[wire] == gate->first_pin) {
          spare.push_back(std::exchange(held[wire], kNone));
        }
      });
    }
    std::sort(read_.begin(), read_.end());
    read_.erase(std::unique(read_.begin(), read_.end()), read_.end());
  }

  size_t BatchRows(size_t padded_rows) const {
    size_t rows = kMaxBatchRows;
    while (rows > kGroupRows && registers_ * rows * sizeof(Word) > kRegisterFileBytes) rows /= 2;
    return std::min(rows, padded_rows);
  }

  void RunChunk(Chunking chunking, size_t chunk, const WritePins& written) const {
    const size_t rows = chunking.RowsIn(chunk);
    const size_t padded_rows = RoundUp(rows, kGroupRows);
    const size_t batch_rows = BatchRows(padded_rows);
    const Registers registers(registers_, batch_rows);
    std::vector<Operand> operands = operands_;
    for (const auto& [wire, index] : register_of_) operands[wire] = {registers[index], kEveryRow};
    ReadPins read;
    for (const uint32_t wire : read_) read.Add(*circuit_.wires()[wire].source, chunk);

    Word faults = 0;
    for (size_t first = 0; first < rows; first += batch_rows) {
      context_.RequireNotCanceled();
      for (size_t i = 0; i < read.size(); ++i) {
        operands[read_[i]] = {const_cast<Word*>(read[i]) + first, kEveryRow};
      }
      for (size_t i = 0; i < written.size(); ++i) {
        operands[written_[i]] = {written[i] + first, kEveryRow};
      }
      RunGates(row_gates_, operands, std::min(batch_rows, padded_rows - first));
      if (IsZero(faults_)) continue;
      faults |= context_.kernels<WordKernels>().or_of_rows(operands[faults_.id].words,
                                                           std::min(batch_rows, rows - first));
    }
    if (!IsZero(faults_)) RaiseAll(faults);
  }

  void RunGates(const std::vector<const Gate*>& gates, const std::vector<Operand>& operands,
                size_t rows) const {
    for (const Gate* gate : gates) {
      gate->kernel({operands.data(), InputsOf(*gate), OutputsOf(*gate), gate->inputs, gate->outputs,
                    gate->immediate, rows});
    }
  }

  void RaiseAll(Word faults) const {
    context_.faults().RaiseInvalidArguments(faults >> kPlainFaults);
    for (int bit = 0; bit < kPlainFaults; ++bit) {
      context_.faults().Raise(SecretBool::Nonzero(faults >> bit & 1), static_cast<Fault>(bit));
    }
  }

  Context& context_;
  const Circuit& circuit_;
  const Wire faults_;

  // For each wire.
  std::vector<uint32_t> last_reader_;  // A gate, by its first pin.
  std::vector<const Plane*> planes_;   // Of outputs only.
  std::vector<Operand> operands_;      // Of uniform wires only.

  std::vector<const Gate*> uniform_gates_;
  std::vector<const Gate*> row_gates_;
  std::vector<uint32_t> read_;  // The wires that are in pages.
  std::vector<uint32_t> written_;
  std::vector<std::pair<uint32_t, uint32_t>> register_of_;
  uint32_t registers_ = 0;
};

}  // namespace

Planes Run(Context& context, const Circuit& circuit, size_t rows, const Wires& outputs,
           Wire faults) {
  return Program(context, circuit, outputs, faults).Run(rows, outputs);
}

void Stream(Context& context, const Circuit& circuit, size_t rows, const Wires& outputs,
            Wire faults, const ChunkSink& sink) {
  Program(context, circuit, outputs, faults).Stream(rows, outputs, sink);
}

}  // namespace tacit::expressions
