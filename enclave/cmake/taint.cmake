# The tests that look for a branch or an address that depends on a secret. See docs/security.md.

# Runs a test program again under valgrind, where the marks on secret bytes take effect.
function(tacit_taint_test name program)
  find_program(TACIT_VALGRIND valgrind REQUIRED)
  add_test(NAME taint_${name}
    COMMAND ${TACIT_VALGRIND} --quiet --error-exitcode=1 --exit-on-first-error=yes
            $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(taint_${name} PROPERTIES LABELS taint COST 100)
endfunction()

# Valgrind cannot run AVX-512, so those objects are searched for the instructions that could leak.
function(tacit_instruction_test name objects)
  add_test(NAME instructions_${name}
    COMMAND bash ${PROJECT_SOURCE_DIR}/test/taint/check_instructions.sh $<TARGET_OBJECTS:${objects}>
    COMMAND_EXPAND_LISTS)
  set_tests_properties(instructions_${name} PROPERTIES LABELS taint)
endfunction()

# Code that leaks on purpose, which the tests above must catch.
function(tacit_leaky_controls)
  add_executable(leaky_control test/taint/leaky_control.cc)
  target_include_directories(leaky_control PRIVATE test)
  target_link_libraries(leaky_control tacit_operators GTest::gtest Threads::Threads)
  tacit_taint_test(control_that_keeps_the_secret leaky_control none)
  foreach(leak branch address)
    tacit_taint_test(control_fails_on_${leak} leaky_control ${leak})
    tacit_taint_test(control_names_${leak} leaky_control ${leak})
    set_tests_properties(taint_control_fails_on_${leak} PROPERTIES WILL_FAIL ON)
  endforeach()
  set_tests_properties(taint_control_names_branch PROPERTIES
    PASS_REGULAR_EXPRESSION "Conditional jump[^\n]*\n[^\n]*BranchOn")
  set_tests_properties(taint_control_names_address PROPERTIES
    PASS_REGULAR_EXPRESSION "Use of uninitialised value[^\n]*\n[^\n]*IndexBy")

  if(avx512 IN_LIST TACIT_ISAS)
    add_library(leaky_kernel OBJECT test/taint/leaky_kernel.cc)
    target_compile_options(leaky_kernel PRIVATE ${TACIT_FLAGS_avx512})
    foreach(instruction gather kortest masked)
      tacit_instruction_test(control_${instruction} leaky_kernel)
    endforeach()
    set_tests_properties(instructions_control_gather PROPERTIES PASS_REGULAR_EXPRESSION "vpgatherdd")
    set_tests_properties(instructions_control_kortest PROPERTIES PASS_REGULAR_EXPRESSION "kortest")
    set_tests_properties(instructions_control_masked PROPERTIES PASS_REGULAR_EXPRESSION "vmovdqu32")
  endif()
endfunction()
