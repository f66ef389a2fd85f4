// A plan's steps as a job.
#pragma once

#include "cluster/shards.h"
#include "plan/plan.h"

namespace tacit::cluster {

// Gives the last step's rows, held. A step runs on the server if that holds all its inputs, or if
// it has no distributed form: a search of an index, a draw on a sequence or of
// random numbers, or a step that is not oblivious. Leaks: what Execute in plan/execute.h does.
Shards RunSteps(Job& job, const Plan& plan);

}  // namespace tacit::cluster
