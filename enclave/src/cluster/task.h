// One task of a stage, in a worker's engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cluster/graph.h"
#include "cluster/note.h"
#include "plan/plan.h"

namespace tacit::cluster {

// The host's word, all of which is checked or bound into the outputs.
struct Assignment {
  NodeId stage;
  size_t part;
  uint64_t attempt;
  uint64_t first_output;  // The file for the first block. The others follow it.
  FileEntry script;
  std::vector<FileEntry> inputs;  // In any order.
};

// Refuses inputs that are not exactly the blocks that the plan gives this task. It reveals nothing.
// Gives the receiver of each block that it has written.
// Leaks: the plan, the script, and the slots and widths of the blocks.
Numbers RunTask(Context& context, const Key& job_key, const Plan& plan,
                const Assignment& assignment);

}  // namespace tacit::cluster
