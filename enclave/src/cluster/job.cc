#include "cluster/job.h"

#include "storage/layout.h"

namespace tacit::cluster {

void Job::set_parameters_shape(const Relation& shape) {
  no_parameters_ = DenseRelation(pool(), 1, ZeroColumns(pool(), {1, LayoutOf(shape).columns}));
}

uint64_t Job::DecideOne(const std::function<uint64_t(Server&)>& decide) {
  const Numbers numbers = Decide([&](Server& server) { return Numbers{decide(server)}; });
  return NumberReader(numbers).Take(kMaxSlots);
}

void Job::NoteMethod(const char* method) {
  OnServer([&](Server& server) { server.context().NoteMethod(method); });
}

}  // namespace tacit::cluster
