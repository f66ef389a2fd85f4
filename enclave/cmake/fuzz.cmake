# The fuzzers. Only the address sanitizer's build can link them. Any other lists their sources, so
# that clang-tidy checks them.
file(GLOB sources CONFIGURE_DEPENDS test/fuzz/*.cc)
add_executable(fuzz_engine EXCLUDE_FROM_ALL ${sources} test/session/client.cc test/cluster/test_cluster.cc)
target_include_directories(fuzz_engine PRIVATE test)
target_compile_definitions(fuzz_engine PRIVATE
  TACIT_FUZZ_SCRIPTS="${PROJECT_SOURCE_DIR}/test/fuzz/scripts.json")
target_compile_options(fuzz_engine PRIVATE -fno-sanitize=undefined)
target_link_libraries(fuzz_engine tacit_session GTest::gtest Threads::Threads)
target_link_options(fuzz_engine PRIVATE -fsanitize=fuzzer)
