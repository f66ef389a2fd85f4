# OpenSSL and the C++ runtime go inside the library, so that a machine with only a JRE can load it.
# Where the system has no archives of them that fit a shared library, it loads the system's own.

include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

get_filename_component(openssl_folder ${OPENSSL_SSL_LIBRARY} DIRECTORY)
set(ssl_archive ${openssl_folder}/libssl.a)
set(crypto_archive ${openssl_folder}/libcrypto.a)
set(TACIT_RUNTIME_OPTIONS -static-libstdc++ -static-libgcc -Wl,-Bsymbolic
  -Wl,--exclude-libs=libssl.a:libcrypto.a:libstdc++.a)

cmake_push_check_state(RESET)
# Or the probe would be compiled for a program.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_REQUIRED_FLAGS -fPIC)
set(CMAKE_REQUIRED_LINK_OPTIONS -shared -Wl,--no-undefined ${TACIT_RUNTIME_OPTIONS})
set(CMAKE_REQUIRED_LIBRARIES ${ssl_archive} ${crypto_archive} ${CMAKE_DL_LIBS} Threads::Threads)
check_cxx_source_compiles([[
  #include <openssl/ssl.h>
  int main() { throw SSL_CTX_new(TLS_method()) != nullptr; }]] TACIT_HOLDS_RUNTIME)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
cmake_pop_check_state()

if(NOT TACIT_HOLDS_RUNTIME)
  unset(TACIT_HOLDS_RUNTIME CACHE)  # They may be installed by next time.
  set(TACIT_RUNTIME_OPTIONS "")
  return()
endif()

function(tacit_use_archive target archive)
  set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION ${archive})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${CMAKE_DL_LIBS} Threads::Threads)
endfunction()

tacit_use_archive(OpenSSL::SSL ${ssl_archive})
tacit_use_archive(OpenSSL::Crypto ${crypto_archive})
# The SDK's host library must not bring a second copy.
if(TARGET openenclave::crypto)
  tacit_use_archive(openenclave::crypto ${crypto_archive})
endif()
