// The native methods of NativeEngine.java.

#include <jni.h>

#include <algorithm>
#include <exception>
#include <optional>

#include "jni/java_host.h"
#include "session/engine.h"

namespace tacit {
namespace {

struct HostedEngine {
  HostedEngine(JNIEnv* env, jobject calls, size_t memory_bytes, std::optional<Isa> isa)
      : host(env, calls), engine(host, memory_bytes, isa) {}

  JavaHost host;
  Engine engine;
};

HostedEngine* FromHandle(jlong handle) {
  return reinterpret_cast<HostedEngine*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

// No C++ exception may cross into the JVM.
template <typename Call>
auto Guarded(JNIEnv* env, Call call, const char* thrown = "java/lang/IllegalStateException") {
  try {
    return call();
  } catch (const std::exception& failure) {
    if (jclass type = env->FindClass(thrown)) env->ThrowNew(type, failure.what());
    return decltype(call())();
  }
}

}  // namespace

#define TACIT_NATIVE(result, name) \
  extern "C" JNIEXPORT result JNICALL Java_dev_tacitdb_enclave_NativeEngine_##name

TACIT_NATIVE(jlong, start)(JNIEnv* env, jclass, jobject calls, jlong memory_bytes, jint isa) {
  const auto start = [&] {
    const auto chosen = isa < 0 ? std::nullopt : std::optional(static_cast<Isa>(isa));
    const auto budget = static_cast<size_t>(std::max<jlong>(memory_bytes, 0));
    return reinterpret_cast<jlong>(new HostedEngine(env, calls, budget, chosen));
  };
  return Guarded(env, start, "java/io/IOException");
}

TACIT_NATIVE(void, lendThread)(JNIEnv* env, jclass, jlong handle) {
  Guarded(env, [&] { FromHandle(handle)->engine.LendThread(); });
}

TACIT_NATIVE(void, openSession)(JNIEnv* env, jclass, jlong handle, jlong session) {
  Guarded(env, [&] { FromHandle(handle)->engine.OpenSession(session); });
}

TACIT_NATIVE(jboolean, receive)
(JNIEnv* env, jclass, jlong handle, jlong session, jobject records, jint from, jint bytes) {
  const auto* start = static_cast<const char*>(env->GetDirectBufferAddress(records));
  return Guarded(env, [&]() -> jboolean {
    return FromHandle(handle)->engine.Receive(session, start + from, bytes) ? JNI_TRUE : JNI_FALSE;
  });
}

TACIT_NATIVE(void, cancel)(JNIEnv* env, jclass, jlong handle, jlong session) {
  Guarded(env, [&] { FromHandle(handle)->engine.Cancel(session); });
}

TACIT_NATIVE(void, closeSession)(JNIEnv* env, jclass, jlong handle, jlong session) {
  Guarded(env, [&] { FromHandle(handle)->engine.CloseSession(session); });
}

TACIT_NATIVE(void, stop)(JNIEnv* env, jclass, jlong handle) {
  Guarded(env, [&] { FromHandle(handle)->engine.Stop(); });
}

TACIT_NATIVE(void, destroy)(JNIEnv*, jclass, jlong handle) { delete FromHandle(handle); }

}  // namespace tacit
