// Window functions across partitions. A window's partition, or one frame, may cover any number of
// them.
#pragma once

#include "cluster/shards.h"
#include "operators/window.h"

namespace tacit::cluster {

// As ComputeWindow in operators/window.h, with the same leaks.
// Cost: a sort, and the questions in questions.h: two or four stages for the window, and up to two
// for a call with no offset. Each offset, and a frame whose start moves, takes sorts.
Shards ComputeWindow(Job& job, const Shards& input, const WindowSpec& spec);

}  // namespace tacit::cluster
