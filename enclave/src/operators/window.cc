#include "operators/window.h"

#include "operators/accumulators.h"
#include "operators/compact.h"
#include "operators/frames.h"
#include "operators/keys.h"
#include "operators/sort.h"
#include "operators/span_folds.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "platform/error.h"

namespace tacit {
namespace {

using Function = WindowFunction;
using Route = Places::Route;

class Calls {
 public:
  Calls(Context& context, Surroundings& around, const Relation& rows, const WindowSpec& spec)
      : context_(context),
        around_(around),
        math_{context},
        rows_(rows),
        frames_(context, around, rows, spec) {}

  Column Of(const WindowCall& call) const {
    switch (call.function) {
      case Function::kRowNumber:
        return Ordinal(frames_.own());
      case Function::kRank:
        return Ordinal(frames_.peers());
      case Function::kDenseRank:
        return Bigint(frames_.PeerNumbers());
      case Function::kLag:
      case Function::kLead:
        return Neighbour(call);
      case Function::kNthValue:
        return NthValue(call);
      case Function::kLastValue:
        return LastValue(call);
      case Function::kCountRows:
        return Folded(call, AggregateFunction::kCountRows);
      case Function::kCount:
        return Folded(call, AggregateFunction::kCount);
      case Function::kSum:
        return Folded(call, AggregateFunction::kSum);
      case Function::kMin:
        return Folded(call, AggregateFunction::kMin);
      case Function::kMax:
        return Folded(call, AggregateFunction::kMax);
      case Function::kBitAnd:
        return Folded(call, AggregateFunction::kBitAnd);
      case Function::kBitOr:
        return Folded(call, AggregateFunction::kBitOr);
      case Function::kCoMoment:
        break;
    }
    return Folded(call, AggregateFunction::kCoMoment);
  }

 private:
  Plane Constant(Word word) const { return math_.Constant(rows_.slots(), word); }

  Column Bigint(const Plane& words) const {
    return {{TypeKind::kBigint}, {Constant(0), words}, {}};
  }

  Column Ordinal(const Span& span) const {
    return Bigint(
        math_.Plus(math_.Minus(span.first.numbers, frames_.partition().first.numbers), 1));
  }

  // With a NULL mask in any case.
  Column Argument(const WindowCall& call, size_t position) const {
    RequireWellFormed(position < call.arguments.size(), "a window function lacks an argument");
    Column column = SelectColumns(rows_, {call.arguments[position]}).columns.front();
    if (!column.nullable()) column.nulls = Constant(0);
    return column;
  }

  Column Distance(const WindowCall& call) const {
    if (call.arguments.size() < 2) return {{TypeKind::kInteger}, {Constant(1)}, Constant(0)};
    Column distance = Argument(call, 1);
    RequireWellFormed(distance.type.kind == TypeKind::kInteger, "a row's offset is no INTEGER");
    return distance;
  }

  Plane Outside(const Span& span, const Plane& numbers) const {
    return Or(context_, math_.Less(numbers, span.first.numbers),
              math_.Less(span.last.numbers, numbers));
  }

  Column ValueAt(const WindowCall& call, const Places& places, const Plane& missing) const {
    const Column value = Argument(call, 0);
    const Planes fetched = around_.Fetch(places, Joined({value.nulls}, value.words));
    return {value.type, From(fetched, 1), Or(context_, fetched.front(), missing)};
  }

  // A number that wraps round is negative, and so in no partition.
  Column Neighbour(const WindowCall& call) const {
    const bool lags = call.function == Function::kLag;
    const Column distance = Distance(call);
    const Plane numbers = Apply(context_, lags ? WordOp::kSubtract : WordOp::kAdd,
                                frames_.own().first.numbers, distance.words.front());
    const Plane missing = Or(context_, distance.nulls, Outside(frames_.partition(), numbers));
    const Route adjacent = lags ? Route::kPrevious : Route::kNext;
    return ValueAt(call, {numbers, call.arguments.size() > 1 ? Route::kAny : adjacent}, missing);
  }

  Column NthValue(const WindowCall& call) const {
    const std::vector<Span> spans = frames_.SpansOf(call.frame);
    if (spans.size() == 1 && call.arguments.size() == 1) {
      return ValueAt(call, spans[0].first, Outside(spans[0], spans[0].first.numbers));
    }
    const Column position = Distance(call);
    Plane skipped = math_.Plus(position.words.front(), -1);
    Plane numbers = Constant(kAllOnes);
    for (const Span& span : spans) {
      const Plane sought = math_.Plus(span.first.numbers, skipped);
      numbers = math_.Choose(Outside(span, sought), numbers, sought);
      const Plane length = math_.Plus(math_.Minus(span.last.numbers, span.first.numbers), 1);
      skipped = math_.Minus(skipped, math_.Greatest(length, Constant(0)));
    }
    return ValueAt(call, {numbers, Route::kAny},
                   Or(context_, position.nulls, Negative(context_, numbers)));
  }

  Column LastValue(const WindowCall& call) const {
    const std::vector<Span> spans = frames_.SpansOf(call.frame);
    Plane numbers = Constant(kAllOnes);
    for (const Span& span : spans) {
      numbers = math_.Choose(Outside(span, span.last.numbers), numbers, span.last.numbers);
    }
    return ValueAt(call, spans.size() == 1 ? spans[0].last : Places{numbers, Route::kAny},
                   Negative(context_, numbers));
  }

  Column Folded(const WindowCall& call, AggregateFunction function) const {
    const Relation arguments = SelectColumns(rows_, call.arguments);
    const Accumulators accumulators(context_, arguments, {{function, 0, false, call.type, 1}}, true,
                                    around_.all_slots());
    const std::vector<Planes> totals = FoldSpans(context_, around_, frames_.SpansOf(call.frame),
                                                 accumulators.OfEachRow(arguments));
    return accumulators.Finish(totals, rows_.live).front();
  }

  Context& context_;
  Surroundings& around_;
  const PlaceMath math_;
  const Relation& rows_;
  const Frames frames_;
};

}  // namespace

SortKeys OrderOfWindow(const Relation& input, const std::vector<size_t>& partition,
                       const SortKeys& order) {
  SortKeys keys = GroupingOrder(input, partition);
  keys.insert(keys.end(), order.begin(), order.end());
  return keys;
}

Relation ComputeWindow(Context& context, const Relation& input, const WindowSpec& spec) {
  const SortKeys order = OrderOfWindow(input, spec.partition, spec.order);
  const Relation rows = CompactTo(context, Sort(context, input, order), input.slots());
  WholeSurroundings around(context, rows.slots());
  return WithCalls(context, around, rows, spec);
}

Relation WithCalls(Context& context, Surroundings& around, const Relation& rows,
                   const WindowSpec& spec) {
  const Calls calls(context, around, rows, spec);
  Relation result = rows;
  size_t words = 0;
  for (const WindowCall& call : spec.calls) {
    result.columns.push_back(calls.Of(call));
    RequireWellFormed(result.columns.back().type == call.type ||
                          (result.columns.back().type.is_text() && call.type.is_text()),
                      "a window function has the wrong type");
    result.columns.back().type = call.type;
    RequireRowFits(words += result.columns.back().words.size());
  }
  return result;
}

}  // namespace tacit
