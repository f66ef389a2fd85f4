# Builds that look for bugs, with clang. Nothing of them ships. .ci/sanitize and .ci/fuzz-engine
# make them, each in a folder of its own.
set(TACIT_SANITIZE "" CACHE STRING "address (with undefined behaviour and the fuzzers), or thread")

set(TACIT_TEST_FLAGS -O1)
# For the engine's sources but its vector kernels, which have no branch on their input to explore.
set(TACIT_COVERAGE_FLAGS "")

if(TACIT_SANITIZE STREQUAL address)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(TACIT_ADDRESS_SANITIZER _GLIBCXX_ASSERTIONS)
  set(TACIT_COVERAGE_FLAGS -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
elseif(TACIT_SANITIZE STREQUAL thread)
  set(sanitizers -fsanitize=thread)
  # Its operator new would clash with that of scarcity_test.cc. It still sees every malloc.
  add_link_options(-fno-sanitize-link-c++-runtime)
elseif(TACIT_SANITIZE)
  message(FATAL_ERROR "TACIT_SANITIZE is address or thread, not ${TACIT_SANITIZE}")
endif()

if(TACIT_SANITIZE)
  add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
  # The tests are not what is searched, and this halves the time to compile them.
  set(TACIT_TEST_FLAGS -O0 -fno-sanitize=undefined -DTACIT_SANITIZER)
endif()
