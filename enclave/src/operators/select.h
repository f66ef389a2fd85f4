// The Compact step: sheds dead slots, by the cheapest of the methods that a plan approves.
#pragma once

#include <vector>

#include "operators/compact.h"

namespace tacit {

// Shrinks to the rounded number of live rows, unless that would save too little to be worth it. In
// padded mode it shrinks to the bound on a result, and raises a fault if more rows are live.
// Every method keeps the order.
// Leaks: the slots and the widths; outside padded mode, that number; and what the method does.
// Cost: O(n log n), unless a baseline is forced.
Relation Select(Context& context, const Relation& rows,
                const std::vector<SelectMethod>& methods = {
                    SelectMethod::kSmall, SelectMethod::kLarge, SelectMethod::kRouting});

// Its three decisions, in turn. Only the second leaks.
bool MayShed(const Context& context, const Relation& rows);
size_t SlotsToKeep(Context& context, SecretCount live, size_t slots);
SelectMethod ChooseSelect(const Context& context, const Relation& rows, size_t slots,
                          const std::vector<SelectMethod>& methods);

}  // namespace tacit
