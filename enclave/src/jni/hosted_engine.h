// What a handle in NativeEngine.java points to: an engine on either back end, with its host.
#pragma once

#include <jni.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

#include "jni/java_host.h"
#include "session/plain_settings.h"

#define TACIT_NATIVE(result, name) \
  extern "C" JNIEXPORT result JNICALL Java_dev_tacitdb_enclave_NativeEngine_##name

namespace tacit {

// The calls of session/engine.h.
class HostedEngine {
 public:
  virtual ~HostedEngine() = default;

  virtual void LendThread() = 0;
  virtual void OpenSession(uint64_t session) = 0;
  virtual bool Receive(uint64_t session, const void* records, size_t bytes) = 0;
  virtual void Cancel(uint64_t session) = 0;
  virtual void CloseSession(uint64_t session) = 0;
  virtual bool Tick(uint64_t elapsed_millis, uint64_t stall_millis) = 0;
  virtual std::vector<uint8_t> Work(const std::vector<uint8_t>& note) = 0;
  virtual void Stop() = 0;
};

template <typename Backend>
class HostedOn : public HostedEngine {
 public:
  template <typename... Arguments>
  HostedOn(JNIEnv* env, jobject calls, const Arguments&... arguments)
      : host_(env, calls), backend_(host_, arguments...) {}

  void LendThread() override { backend_.LendThread(); }
  void OpenSession(uint64_t session) override { backend_.OpenSession(session); }
  bool Receive(uint64_t session, const void* records, size_t bytes) override {
    return backend_.Receive(session, records, bytes);
  }
  void Cancel(uint64_t session) override { backend_.Cancel(session); }
  void CloseSession(uint64_t session) override { backend_.CloseSession(session); }
  bool Tick(uint64_t elapsed_millis, uint64_t stall_millis) override {
    return backend_.Tick(elapsed_millis, stall_millis);
  }
  std::vector<uint8_t> Work(const std::vector<uint8_t>& note) override {
    return backend_.Work(note);
  }
  void Stop() override { backend_.Stop(); }

 private:
  JavaHost host_;
  Backend backend_;
};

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

// Returns the handle. The back end is made from the host, the `arguments` and the settings.
template <typename Backend, typename... Arguments>
jlong StartOn(JNIEnv* env, jobject calls, jlong memory_bytes, jint isa, jbyteArray token,
              const Arguments&... arguments) {
  const auto start = [&] {
    const std::vector<uint8_t> digest = BytesOf(env, token);
    const EngineSettings settings =
        SettingsFrom(std::max<jlong>(memory_bytes, 0), isa, digest.data(), digest.size());
    HostedEngine* engine = new HostedOn<Backend>(env, calls, arguments..., settings);
    return reinterpret_cast<jlong>(engine);
  };
  return Guarded(env, start, "java/io/IOException");
}

}  // namespace tacit
