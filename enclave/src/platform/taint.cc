#include "platform/taint.h"

#include <valgrind/memcheck.h>

namespace tacit {

void MarkSecret(const void* data, size_t bytes) { VALGRIND_MAKE_MEM_UNDEFINED(data, bytes); }

void MarkPublic(const void* data, size_t bytes) { VALGRIND_MAKE_MEM_DEFINED(data, bytes); }

}  // namespace tacit
