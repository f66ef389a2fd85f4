#include "operators/select.h"

#include <algorithm>
#include <array>

#include "relation/costs.h"

namespace tacit {
namespace {

constexpr std::array kMethodNames{"small select", "large select", "routing select", "hash select",
                                  "naive select"};

// Keeping the slots costs nothing here, but it costs the steps above. So it has no price: it wins
// if few slots would go, and otherwise only if it is forced. A padded result must meet its bound.
SelectMethod Choose(const Context& context, const Relation& rows, size_t slots,
                    const std::vector<SelectMethod>& methods) {
  const bool may_keep = std::count(methods.begin(), methods.end(), SelectMethod::kLarge) != 0;
  if (may_keep && !costs::ShedsEnough(rows.slots(), slots) && !context.padding()) {
    return SelectMethod::kLarge;
  }
  return CheapestSelect(rows, slots, methods);
}

Relation Shed(Context& context, const Relation& rows, size_t slots,
              const std::vector<SelectMethod>& methods) {
  const SelectMethod method = Choose(context, rows, slots, methods);
  context.NoteMethod(kMethodNames.at(static_cast<size_t>(method)));
  return CompactBy(context, rows, slots, method);
}

}  // namespace

Relation Select(Context& context, const Relation& rows, const std::vector<SelectMethod>& methods) {
  if (context.padding()) {
    const size_t bound = context.padding()->ResultSlots(rows.slots());
    if (bound == rows.slots()) return rows;
    context.faults().RaiseIfPast(CountLive(context, rows), bound, Fault::kResultBound);
    return Shed(context, rows, bound, methods);
  }
  if (rows.cut_short) return rows;
  const size_t slots =
      context.RevealSize(CountLive(context, rows), rows.slots(), Reason::kLiveRows);
  return Shed(context, rows, slots, methods);
}

}  // namespace tacit
