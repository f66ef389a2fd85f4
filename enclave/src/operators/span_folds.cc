#include "operators/span_folds.h"

#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/rows.h"
#include "passes/splice.h"
#include "platform/secret.h"

namespace tacit {
namespace {

using Totals = std::vector<Planes>;

// The totals at the places, in the rows of the mask `wanted`, and zero in the others.
Totals FetchTotals(Context& context, Surroundings& around, const Places& places,
                   const Plane& wanted, Totals totals) {
  Planes all;
  for (const Planes& total : totals) all = Joined(all, total);
  all = around.Fetch(places, all);
  auto next = all.begin();
  for (Planes& total : totals) {
    for (Plane& word : total) word = And(context, *next++, wanted);
  }
  return totals;
}

// Each value's fold from each row up to the row before the next of `heads`.
Totals ScanBackward(Context& context, const Plane& heads, std::vector<Foldable> values) {
  for (Foldable& value : values) value.words = Reversed(context, value.words);
  Totals totals = Scan(context, Reversed(context, Next(context, heads, kAllOnes)), values);
  for (Planes& total : totals) total = Reversed(context, total);
  return totals;
}

// A cut within each span, or at its end, such that no other row's cut falls inside that span. One
// cut serves until the spans' start passes it, as in a queue made of two stacks.
Plane Cuts(Context& context, const Plane& starts, const Plane& ends) {
  RowReader spans({starts, ends});
  RowWriter cuts(context.pool(), 1, starts.rows());
  Word cut = 0;
  for (size_t row = 0; row < starts.rows(); ++row) {
    const Word* span = spans.Next();
    CopyIf(!(SecretCount(span[0]) < SecretCount(cut)), span + 1, &cut, 1);
    cuts.Add(&cut);
  }
  return cuts.planes().front();
}

Totals FoldSpan(Context& context, Surroundings& around, const Span& span,
                const std::vector<Foldable>& values) {
  if (!span.starts_partition) return around.Slide(span, values);
  const Plane has_rows = PlaceMath{context}.Less(span.first.numbers, EndsOf(context, span));
  return FetchTotals(context, around, span.last, has_rows, around.Scan(span.first.marks, values));
}

}  // namespace

Totals FoldSpans(Context& context, Surroundings& around, const std::vector<Span>& spans,
                 const std::vector<Foldable>& values) {
  Totals totals = FoldSpan(context, around, spans.front(), values);
  for (size_t i = 1; i < spans.size(); ++i) {
    totals = CombineTotals(context, values, totals, FoldSpan(context, around, spans[i], values));
  }
  return totals;
}

Totals FoldSliding(Context& context, const Span& span, const std::vector<Foldable>& values) {
  const PlaceMath math{context};
  const Plane& starts = span.first.numbers;
  const Plane ends = EndsOf(context, span);
  const Plane cuts = Cuts(context, starts, ends);
  const Plane heads = NamedRows(context, cuts);
  WholeSurroundings around(context, starts.rows());
  return CombineTotals(
      context, values,
      FetchTotals(context, around, span.first, math.Less(starts, cuts),
                  ScanBackward(context, heads, values)),
      FetchTotals(context, around, span.last, math.Less(cuts, ends), Scan(context, heads, values)));
}

Plane EndsOf(Context& context, const Span& span) {
  const PlaceMath math{context};
  return math.Greatest(span.first.numbers, math.Plus(span.last.numbers, 1));
}

Totals CombineTotals(Context& context, const std::vector<Foldable>& values, Totals first,
                     const Totals& second) {
  for (size_t i = 0; i < values.size(); ++i) {
    first[i] = Combine(context, {values[i].fold, first[i]}, second[i]);
  }
  return first;
}

}  // namespace tacit
