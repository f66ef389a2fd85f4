#include "operators/select.h"

#include <algorithm>
#include <array>

#include "relation/costs.h"

namespace tacit {
namespace {

constexpr std::array kMethodNames{"small select", "large select", "routing select", "hash select",
                                  "naive select"};

}  // namespace

bool MayShed(const Context& context, const Relation& rows) {
  return context.padding() ? context.padding()->ResultSlots(rows.slots()) < rows.slots()
                           : !rows.cut_short;
}

size_t SlotsToKeep(Context& context, SecretCount live, size_t slots) {
  if (!context.padding()) return context.RevealSize(live, slots, Reason::kLiveRows);
  const size_t bound = context.padding()->ResultSlots(slots);
  context.faults().RaiseIfPast(live, bound, Fault::kResultBound);
  return bound;
}

// Keeping the slots costs nothing here, but it costs the steps above. So it has no price: it wins
// if few slots would go, and otherwise only if it is forced. A padded result must meet its bound.
SelectMethod ChooseSelect(const Context& context, const Relation& rows, size_t slots,
                          const std::vector<SelectMethod>& methods) {
  const bool may_keep = std::count(methods.begin(), methods.end(), SelectMethod::kLarge) != 0;
  if (may_keep && !costs::ShedsEnough(rows.slots(), slots) && !context.padding()) {
    return SelectMethod::kLarge;
  }
  return CheapestSelect(rows, slots, methods);
}

Relation Select(Context& context, const Relation& rows, const std::vector<SelectMethod>& methods) {
  if (!MayShed(context, rows)) return rows;
  const size_t slots = SlotsToKeep(context, CountLive(context, rows), rows.slots());
  const SelectMethod method = ChooseSelect(context, rows, slots, methods);
  context.NoteMethod(kMethodNames.at(static_cast<size_t>(method)));
  return CompactBy(context, rows, slots, method);
}

}  // namespace tacit
