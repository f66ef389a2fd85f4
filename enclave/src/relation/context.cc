#include "relation/context.h"

#include <algorithm>

#include "platform/error.h"

namespace tacit {
namespace {

// A new reason is thus barred from padded sessions until it is listed. A dictionary belongs to an
// encrypted table, whose files show its size whoever has written them.
bool SuitsPadding(Reason reason) {
  return reason == Reason::kWriteFailed || reason == Reason::kWrongKey ||
         reason == Reason::kWrongLogin || reason == Reason::kDenied ||
         reason == Reason::kStashOverflow || reason == Reason::kDictionaryEntries;
}

}  // namespace

size_t Padding::ResultSlots(size_t slots) const {
  return max_result_rows == 0 ? slots : std::min<size_t>(slots, max_result_rows);
}

size_t Padding::JoinSlots(size_t left, size_t right) const {
  return std::min<size_t>(left * right,
                          max_join_rows == 0 ? kJoinGrowth * (left + right) : max_join_rows);
}

void Context::RequireNotCanceled() const {
  if (canceled_ != nullptr && canceled_->load(std::memory_order_relaxed)) {
    throw Error(sqlstate::kCanceled, "The statement was canceled");
  }
}

void Context::ParallelFor(size_t count, const std::function<void(size_t)>& task) const {
  if (count == 1) {
    RequireNotCanceled();
    return task(0);
  }
  machine_.workers.ParallelFor(this, count, [&](size_t index) {
    RequireNotCanceled();
    task(index);
  });
}

void Context::NoteMethod(const char* method) {
  if (watcher_) methods_.push_back(method);
}

void Context::ReportStep(int step, size_t slots) {
  if (watcher_) watcher_({step, slots, std::exchange(methods_, {})});
}

uint64_t Context::Reveal(SecretCount value, Reason reason) {
  RequireWellFormed(!padding_ || SuitsPadding(reason), "a padded session would reveal a size");
  const uint64_t revealed = tacit::Reveal(machine_.host, value, reason, step_);
  revealed_.push_back({step_, reason, revealed});
  return revealed;
}

bool Context::Reveal(SecretBool value, Reason reason) {
  return Reveal(SecretCount::OneIf(value), reason) != 0;
}

size_t Context::RevealSize(SecretCount size, size_t bound, Reason reason) {
  return bound <= kMinRevealedSize ? bound : Reveal(RoundForReveal(size, bound), reason);
}

}  // namespace tacit
