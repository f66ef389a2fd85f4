#include "platform/workers.h"

#include <algorithm>
#include <exception>
#include <utility>

namespace tacit {

struct Workers::Job {
  const void* owner;
  const std::function<void(size_t)>& task;
  size_t count;
  size_t begun = 0;
  size_t ended = 0;
  std::exception_ptr failure = nullptr;
};

void Workers::Lend() {
  ++lent_;
  std::unique_lock lock(mutex_);
  while (!stopped_) {
    if (!jobs_.empty()) {
      RunOneTask(*jobs_.front(), lock);
    } else if (!background_.empty()) {
      std::function<void()> task = std::move(background_.front());
      background_.pop_front();
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
    } else {
      changed_.wait(lock);
    }
  }
}

void Workers::Stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  changed_.notify_all();
}

void Workers::ParallelFor(const void* owner, size_t count,
                          const std::function<void(size_t)>& task) {
  if (count <= 1) {
    if (count == 1) task(0);
    return;
  }
  Job job{owner, task, count};
  std::unique_lock lock(mutex_);
  jobs_.push_back(&job);
  changed_.notify_all();
  while (job.ended < job.count) {
    if (Job* next = job.begun < job.count ? &job : FindJob(owner)) {
      RunOneTask(*next, lock);
    } else {
      changed_.wait(lock);
    }
  }
  if (job.failure) std::rethrow_exception(job.failure);
}

void Workers::RunInBackground(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  background_.push_back(std::move(task));
  changed_.notify_all();
}

Workers::Job* Workers::FindJob(const void* owner) const {
  const auto found =
      std::find_if(jobs_.begin(), jobs_.end(), [&](const Job* job) { return job->owner == owner; });
  return found == jobs_.end() ? nullptr : *found;
}

void Workers::RunOneTask(Job& job, std::unique_lock<std::mutex>& lock) {
  // Several at a time while many are left, since a chunk's work can be as short as taking the lock.
  constexpr size_t kMostAtOnce = 16;
  const size_t first = job.begun;
  const size_t count = std::clamp<size_t>((job.count - first) / (4 * threads()), 1, kMostAtOnce);
  job.begun += count;
  if (job.begun == job.count) jobs_.erase(std::find(jobs_.begin(), jobs_.end(), &job));
  if (!job.failure) {
    std::exception_ptr failure;
    lock.unlock();
    try {
      for (size_t index = first; index < first + count; ++index) job.task(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (!job.failure) job.failure = failure;
  }
  job.ended += count;
  if (job.ended == job.count) changed_.notify_all();
}

}  // namespace tacit
