// The native methods of NativeEngine.java.

#include <jni.h>
#include <openssl/crypto.h>

#include "jni/hosted_engine.h"
#include "jni/huge_pages.h"
#include "session/engine.h"

namespace tacit {
namespace {

class NativeEngine : private HugePages, public Engine {
 public:
  NativeEngine(Host& host, const EngineSettings& settings)
      : Engine(host, /*hardware=*/nullptr, settings, /*chunks=*/this) {}
};

HostedEngine* FromHandle(jlong handle) {
  return reinterpret_cast<HostedEngine*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

// The machine's configuration may be for another version of OpenSSL, and lent threads may still be
// using this one when the process exits.
extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* /*vm*/, void* /*reserved*/) {
  const int started =
      OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr);
  return started == 1 ? JNI_VERSION_10 : JNI_ERR;
}

TACIT_NATIVE(jlong, start)
(JNIEnv* env, jclass, jobject calls, jlong memory_bytes, jint isa, jbyteArray token) {
  return StartOn<NativeEngine>(env, calls, memory_bytes, isa, token);
}

TACIT_NATIVE(void, lendThread)(JNIEnv* env, jclass, jlong handle) {
  Guarded(env, [&] { FromHandle(handle)->LendThread(); });
}

TACIT_NATIVE(void, openSession)(JNIEnv* env, jclass, jlong handle, jlong session) {
  Guarded(env, [&] { FromHandle(handle)->OpenSession(session); });
}

TACIT_NATIVE(jboolean, receive)
(JNIEnv* env, jclass, jlong handle, jlong session, jobject records, jint from, jint bytes) {
  const auto* start = static_cast<const char*>(env->GetDirectBufferAddress(records));
  return Guarded(env, [&]() -> jboolean {
    return FromHandle(handle)->Receive(session, start + from, bytes) ? JNI_TRUE : JNI_FALSE;
  });
}

TACIT_NATIVE(void, cancel)(JNIEnv* env, jclass, jlong handle, jlong session) {
  Guarded(env, [&] { FromHandle(handle)->Cancel(session); });
}

TACIT_NATIVE(void, closeSession)(JNIEnv* env, jclass, jlong handle, jlong session) {
  Guarded(env, [&] { FromHandle(handle)->CloseSession(session); });
}

TACIT_NATIVE(jboolean, tick)(JNIEnv* env, jclass, jlong handle, jlong elapsed, jlong stall) {
  return Guarded(env, [&]() -> jboolean {
    return FromHandle(handle)->Tick(elapsed, stall) ? JNI_TRUE : JNI_FALSE;
  });
}

TACIT_NATIVE(jbyteArray, work)(JNIEnv* env, jclass, jlong handle, jbyteArray note) {
  return Guarded(env, [&] {
    const std::vector<uint8_t> answer = FromHandle(handle)->Work(BytesOf(env, note));
    return ArrayOf(env, answer.data(), answer.size());
  });
}

TACIT_NATIVE(void, stop)(JNIEnv* env, jclass, jlong handle) {
  Guarded(env, [&] { FromHandle(handle)->Stop(); });
}

TACIT_NATIVE(void, destroy)(JNIEnv*, jclass, jlong handle) { delete FromHandle(handle); }

}  // namespace tacit
