// Steps that describe themselves. Sweep.java in the protocol module gives the meaning.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "operators/window.h"
#include "plan/json.h"
#include "relation/context.h"
#include "relation/relation.h"

namespace tacit {

struct SweepStep {
  struct Added {
    std::vector<size_t> sources;        // The columns from whose values it is computed.
    std::optional<size_t> text_copied;  // The column whose texts it repeats, if any.
  };

  std::vector<size_t> partition;
  std::vector<SortKey> order;
  std::vector<Added> added;
  std::vector<size_t> killing;  // All the columns that it reads, if it may kill rows.
  // Is given the rows by partition and in order, with dead ones anywhere among them. Gives those
  // slots and columns, then the added ones. WithLive kills rows. Leaks: the slots and the widths.
  std::function<Relation(Context&, const Relation&)> run;
  std::shared_ptr<const WindowSpec> window = nullptr;  // A cluster can spread no other sweep.
};

struct SweepKind {
  std::string_view name;
  SweepStep (*parse)(const Json& step);
};

SweepStep ParseWindow(const Json& step);

inline constexpr std::array kSweepKinds{SweepKind{"window", ParseWindow}};

}  // namespace tacit
