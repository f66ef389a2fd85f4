# Library headers are parsed once, in place of once for each source. The enclave has its own.

set(TACIT_STANDARD_HEADERS
  <algorithm> <array> <atomic> <condition_variable> <deque> <functional> <map> <memory> <mutex>
  <optional> <set> <string> <variant> <vector>)
set(TACIT_NO_CODE ${PROJECT_BINARY_DIR}/no_code.cc)
file(CONFIGURE OUTPUT ${TACIT_NO_CODE} CONTENT "")

add_library(source_headers STATIC ${TACIT_NO_CODE})
target_compile_options(source_headers PRIVATE ${TACIT_COVERAGE_FLAGS})
target_precompile_headers(source_headers PRIVATE ${TACIT_STANDARD_HEADERS})

if(TACIT_TESTS)
  add_executable(test_headers ${TACIT_NO_CODE})
  target_compile_options(test_headers PRIVATE ${TACIT_TEST_FLAGS})
  target_link_libraries(test_headers GTest::gtest_main Threads::Threads)
  target_precompile_headers(test_headers PRIVATE ${TACIT_STANDARD_HEADERS} <random> <gtest/gtest.h>)
endif()
