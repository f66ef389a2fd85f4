// The one native method that only a build with the Open Enclave SDK has.

#include <jni.h>

#include <string>
#include <vector>

#include "jni/hosted_engine.h"
#include "sgx/outside/enclave.h"

namespace tacit {

TACIT_NATIVE(jlong, startEnclave)
(JNIEnv* env, jclass, jobject calls, jlong memory_bytes, jint isa, jbyteArray token,
 jbyteArray image, jboolean on_hardware) {
  return Guarded(env, [&] {
    const std::vector<uint8_t> path = BytesOf(env, image);
    return StartOn<Enclave>(env, calls, memory_bytes, isa, token,
                            std::string(path.begin(), path.end()), on_hardware == JNI_TRUE);
  });
}

}  // namespace tacit
