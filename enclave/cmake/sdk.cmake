# Finds the Open Enclave SDK, and makes enclave_runtime: what code inside the enclave is built on.

if(NOT "$ENV{TACIT_ENCLAVE}" STREQUAL OFF AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(OpenEnclave 0.19 CONFIG QUIET PATHS /opt/openenclave)
endif()

# The jar holds this file. It is empty in a build without an enclave.
if(NOT OpenEnclave_FOUND)
  file(CONFIGURE OUTPUT oesign.path CONTENT "")
  return()
endif()
file(CONFIGURE OUTPUT oesign.path CONTENT "${OE_BINDIR}/oesign")

if(NOT TARGET openenclave::oecryptoopenssl_3)
  message(FATAL_ERROR "The Open Enclave SDK in ${OpenEnclave_DIR} lacks OpenSSL 3. Install the "
                      "latest 0.19 release, or set TACIT_ENCLAVE=OFF to build without an enclave.")
endif()

# Enclave code must not see the system's headers, save these two libraries that have no more.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header nlohmann/json.hpp valgrind/memcheck.h)
  get_filename_component(library ${header} DIRECTORY)
  find_path(TACIT_HEADERS_${library} ${header} REQUIRED)
  file(CREATE_LINK ${TACIT_HEADERS_${library}}/${library} ${borrowed}/${library} SYMBOLIC)
endforeach()

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=include
  OUTPUT_VARIABLE intrinsics OUTPUT_STRIP_TRAILING_WHITESPACE)

add_library(enclave_runtime INTERFACE)
target_include_directories(enclave_runtime SYSTEM INTERFACE ${borrowed})
target_compile_definitions(enclave_runtime INTERFACE OE_API_VERSION=2)
# GCC warns of paths that the SDK's libc++ never takes: an impossible size once it has thrown, and a
# large closure in a std::function's own buffer. The native build keeps both warnings.
target_compile_options(enclave_runtime INTERFACE
  -idirafter${intrinsics} "$<$<CXX_COMPILER_ID:GNU>:-Wno-alloc-size-larger-than;-Wno-array-bounds>")
# No folder's name may reach the image, or its measurement would depend on where it was built.
target_compile_options(enclave_runtime INTERFACE
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=enclave"
  "-ffile-prefix-map=${PROJECT_BINARY_DIR}=build"
  "-ffile-prefix-map=${OE_INCLUDEDIR}=sdk")
target_link_libraries(enclave_runtime INTERFACE
  openenclave::oeenclave openenclave::oecryptoopenssl_3 openenclave::oelibcxx)
