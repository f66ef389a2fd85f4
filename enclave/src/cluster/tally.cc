#include "cluster/tally.h"

#include "passes/masks.h"
#include "passes/scans.h"
#include "passes/splice.h"

namespace tacit::cluster {
namespace {

constexpr int kWordBits = 32;

}  // namespace

Plane OnePerRow(Context& context, const Relation& rows) {
  return Apply(context, WordOp::kAnd, rows.live, 1);
}

Shards Tally(Job& job, const Shards& rows, const Weights& weights) {
  return Summarize(job, {rows}, 1, [=](const Task& task, const std::vector<Relation>& own) {
    return TallyRow(task.context.pool(), SumOf(task.context, weights(task.context, own.front())));
  });
}

Relation TallyRow(PagePool& pool, SecretCount sum) {
  const Planes words{Plane::Filled(pool, 1, static_cast<Word>(sum.secret_bits() >> kWordBits)),
                     Plane::Filled(pool, 1, static_cast<Word>(sum.secret_bits()))};
  return DenseRelation(pool, 1, {{{TypeKind::kBigint}, words, {}}});
}

SecretCount SumBefore(const Relation& tally, size_t part) {
  const Planes& words = tally.columns.front().words;
  SecretCount sum;
  for (size_t i = 0; i < part; ++i) {
    sum = sum + SecretCount(uint64_t{WordAt(words[0], i)} << kWordBits | WordAt(words[1], i));
  }
  return sum;
}

Shards WithSumsBefore(Job& job, const Shards& rows, const Shards& tally, const Weights& weights) {
  const RowWork add = [=](const Task& task, const std::vector<Relation>& own) {
    const Plane within = SumsBefore(task.context, weights(task.context, own[0]));
    const Word before = SumBefore(own[1], task.part).secret_word();
    return WithColumns(own[0], {IntegerColumn(Apply(task.context, WordOp::kAdd, within, before))});
  };
  return Map(job, {rows, tally}, add, Effort::kLight);
}

}  // namespace tacit::cluster
