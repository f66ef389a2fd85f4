#include "operators/fused_aggregate.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "expressions/compiler.h"
#include "expressions/evaluate.h"
#include "expressions/gates.h"
#include "expressions/program.h"
#include "operators/accumulators.h"
#include "operators/grouping.h"
#include "passes/chunks.h"
#include "platform/error.h"

namespace tacit {
namespace {

using expressions::Circuit;
using expressions::Compiler;
using expressions::Value;
using expressions::Wire;
using expressions::Wires;

// The types, widths and nullability of the values. Its planes only stand in for theirs.
Relation ShapeOf(const std::vector<Value>& values, const Plane& live) {
  Relation shape{{}, live, false, {}};
  for (const Value& value : values) {
    shape.columns.push_back(
        {value.type, Planes(value.words.size(), live), IsZero(value.null) ? Plane() : live});
  }
  return shape;
}

// Appends the mask of the rows that a fold skips, and then the words that it takes.
void AddOperand(const Accumulators::Recipe& recipe, const std::vector<Value>& values, Wire live,
                Wires& outputs) {
  outputs.push_back(recipe.column ? ~live | values[*recipe.column].null : ~live);
  if (recipe.flips.empty()) return outputs.push_back(live.circuit->Constant(1));
  const Wires words = StoredWords(values[recipe.column.value_or(0)]);
  for (size_t i = 0; i < words.size(); ++i) {
    outputs.push_back(words[i] ^ live.circuit->Constant(recipe.flips[i]));
  }
}

// Every thread pins a chunk of each.
bool FitsInBudget(const Context& context, const Circuit& circuit, const Wires& outputs) {
  const auto is_read = [](const expressions::WireFacts& wire) { return wire.source != nullptr; };
  const size_t planes =
      outputs.size() + std::count_if(circuit.wires().begin(), circuit.wires().end(), is_read);
  return planes * context.threads() * kChunkRows * sizeof(Word) <=
         context.pool().budget_bytes() / 2;
}

Relation OneByOne(Context& context, Relation rows, const Relation& parameters,
                  const std::vector<Stage>& stages, const AggregateSpec& spec) {
  rows.dense = false;
  rows.order.clear();
  for (const Stage& stage : stages) {
    if (const auto* condition = std::get_if<const Expr*>(&stage)) {
      rows.live = EvaluateCondition(context, rows, parameters, **condition);
    } else {
      rows.columns = Evaluate(context, rows, parameters, *std::get<1>(stage));
    }
  }
  return Aggregate(context, rows, spec);
}

// Fills a chunk's row of each share, from operands that AddOperand has laid out.
void FoldChunk(const Context& context, ConstTile operands, size_t chunk,
               const std::vector<Foldable>& shares) {
  const Word* const* next = operands.planes;
  for (const Foldable& share : shares) {
    const size_t words = share.words.size() - (share.fold == Fold::kSum ? 1 : 0);
    context.kernels<FoldingKernels>().reduce(share.fold, {next + 1, words, operands.rows}, *next,
                                             RowsOfChunk(share.words, chunk, 1).tile());
    next += 1 + words;
  }
}

// Nothing if that would not fit the budget.
std::optional<Relation> InOnePass(Context& context, const Relation& rows,
                                  const Relation& parameters, const std::vector<Stage>& stages,
                                  const AggregateSpec& spec) {
  Circuit circuit(context.isa());
  Compiler compiler(circuit, rows, parameters);
  for (const Stage& stage : stages) {
    std::visit([&](const auto* expressions) { compiler.AddStep(*expressions); }, stage);
  }

  AggregateSpec narrowed = spec;
  std::vector<Value> values;
  for (const size_t column : Narrow(narrowed)) values.push_back(compiler.ValueOf(column));
  const Accumulators accumulators(context, ShapeOf(values, rows.live), narrowed.calls, true);
  Wires outputs;
  std::vector<Foldable> shares;
  for (const Accumulators::Recipe& recipe : accumulators.Recipes()) {
    AddOperand(recipe, values, compiler.Live(), outputs);
    const size_t words =
        std::max<size_t>(1, recipe.flips.size()) + (recipe.fold == Fold::kSum ? 1 : 0);
    shares.push_back(
        {recipe.fold, AllocatePlanes(context.pool(), words, rows.chunking().chunks())});
  }
  if (!FitsInBudget(context, circuit, outputs)) return std::nullopt;
  Stream(context, circuit, rows.slots(), outputs, compiler.LiveFaults(),
         [&](ConstTile operands, size_t chunk) { FoldChunk(context, operands, chunk, shares); });
  return TotalOfChunks(context, accumulators, shares, rows.chunking().chunks());
}

}  // namespace

bool IsFusable(const AggregateSpec& spec) {
  const auto needs_columns = [](const AggregateCall& call) {
    return call.distinct || call.function == AggregateFunction::kCoMoment;
  };
  return spec.keys.empty() && std::none_of(spec.calls.begin(), spec.calls.end(), needs_columns);
}

Relation FusedAggregate(Context& context, const Relation& rows, const Relation& parameters,
                        const std::vector<Stage>& stages, const AggregateSpec& spec) {
  try {
    if (std::optional<Relation> result = InOnePass(context, rows, parameters, stages, spec))
      return *result;
  } catch (const Error& error) {
    // Each stage may yet fit a circuit of its own. No row has been read.
    if (std::string_view(error.state()) != sqlstate::kTooComplex) throw;
  }
  context.NoteMethod("step by step");
  return OneByOne(context, rows, parameters, stages, spec);
}

}  // namespace tacit
