// Flat arrays that count against the memory budget. They cannot spill, so whoever uses one needs
// another way for when it does not fit.
#pragma once

#include <cstddef>
#include <exception>
#include <new>
#include <type_traits>
#include <vector>

#include "memory/page_pool.h"

namespace tacit {

class OverBudget : public std::exception {};

template <typename T>
struct LeaseAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;

  LeaseAllocator(PagePool& from) : pool(&from) {}
  template <typename Other>
  explicit LeaseAllocator(const LeaseAllocator<Other>& other) : pool(other.pool) {}

  T* allocate(size_t count) {
    if (!pool->TryLease(count * sizeof(T))) throw OverBudget();
    // An enclave's heap may have the room, but not in one piece.
    if (void* array = ::operator new(count * sizeof(T), std::nothrow))
      return static_cast<T*>(array);
    pool->EndLease(count * sizeof(T));
    throw OverBudget();
  }

  void deallocate(T* array, size_t count) {
    pool->EndLease(count * sizeof(T));
    ::operator delete(array);
  }

  bool operator==(const LeaseAllocator& other) const { return pool == other.pool; }
  bool operator!=(const LeaseAllocator& other) const { return pool != other.pool; }

  PagePool* pool;
};

// Whatever makes one grow may throw OverBudget.
template <typename T>
using Leased = std::vector<T, LeaseAllocator<T>>;

}  // namespace tacit
