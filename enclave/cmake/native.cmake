# The native back end: the engine as a library for the JVM to load.

# Only the headers are needed, where FindJNI would also insist on AWT, which a headless JDK lacks.
if(NOT TACIT_JAVA_HOME)
  find_program(TACIT_JAVAC javac REQUIRED)
  get_filename_component(javac "${TACIT_JAVAC}" REALPATH)
  get_filename_component(TACIT_JAVA_HOME "${javac}/../.." ABSOLUTE)
endif()

add_library(tacit SHARED src/jni/entry_points.cc src/jni/huge_pages.cc src/jni/java_host.cc)
target_include_directories(tacit SYSTEM PRIVATE
  "${TACIT_JAVA_HOME}/include" "${TACIT_JAVA_HOME}/include/linux")
target_link_libraries(tacit PRIVATE tacit_session Threads::Threads)
# It is never unloaded, since a thread that has used OpenSSL calls into it as it ends.
target_link_options(tacit PRIVATE -Wl,--no-undefined -Wl,-z,relro,-z,now,-z,nodelete ${TACIT_RUNTIME_OPTIONS})
