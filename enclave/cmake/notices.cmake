# Writes THIRD-PARTY-ENGINE.txt for the jar: what is compiled into the library and the image.

# GoogleTest is in the tests alone.
get_property(unlisted GLOBAL PROPERTY PACKAGES_FOUND)
list(REMOVE_ITEM unlisted nlohmann_json OpenEnclave OpenSSL Threads GTest PkgConfig)
if(unlisted)
  message(FATAL_ERROR "Give the licence of ${unlisted} in ${CMAKE_CURRENT_LIST_FILE}")
endif()

set(notices "The engine's native code includes these libraries.\n")

# The arguments after the title are files with its licence's text.
function(tacit_notice title)
  string(APPEND notices "\n==== ${title} ====\n")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND notices "\n${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

find_file(TACIT_VALGRIND_HEADER valgrind/valgrind.h REQUIRED)
file(STRINGS ${TACIT_VALGRIND_HEADER} valgrind_version REGEX "^#define __VALGRIND_M(AJ|IN)OR__")
string(REGEX MATCHALL "[0-9]+" valgrind_version "${valgrind_version}")
list(JOIN valgrind_version . valgrind_version)

set(licenses ${PROJECT_SOURCE_DIR}/../licenses)
tacit_notice("nlohmann/json ${nlohmann_json_VERSION}: MIT" ${licenses}/nlohmann-json.txt)
tacit_notice("Valgrind ${valgrind_version}, its client headers alone: bzip2-1.0.6" ${licenses}/valgrind.txt)
if(TACIT_HOLDS_RUNTIME)
  tacit_notice("OpenSSL ${OPENSSL_VERSION}: Apache-2.0")
  tacit_notice("GCC's libstdc++ and libgcc: GPL-3.0-or-later WITH GCC-exception-3.1")
endif()
if(OpenEnclave_FOUND)
  file(STRINGS ${OE_INCLUDEDIR}/openenclave/3rdparty/openssl_3/openssl/opensslv.h sdk_openssl
    REGEX "define OPENSSL_VERSION_STR")
  string(REGEX MATCH "[0-9.]+" sdk_openssl "${sdk_openssl}")
  tacit_notice("OpenSSL ${sdk_openssl}, from the Open Enclave SDK: Apache-2.0")
  tacit_notice("Open Enclave SDK ${OpenEnclave_VERSION}: MIT, and its own libraries' licences"
    ${OE_DATADIR}/openenclave/licenses/LICENSE ${OE_DATADIR}/openenclave/licenses/THIRD_PARTY_NOTICES)
endif()
file(WRITE ${PROJECT_BINARY_DIR}/THIRD-PARTY-ENGINE.txt "${notices}")
