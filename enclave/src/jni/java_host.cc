#include "jni/java_host.h"

#include <string>

#include "platform/host_failure.h"

namespace tacit {
namespace {

JNIEnv* EnvOf(JavaVM* vm) {
  void* env = nullptr;
  vm->GetEnv(&env, JNI_VERSION_10);
  return static_cast<JNIEnv*>(env);
}

std::string Describe(JNIEnv* env, jthrowable thrown) {
  jmethodID to_string =
      env->GetMethodID(env->GetObjectClass(thrown), "toString", "()Ljava/lang/String;");
  auto* text = static_cast<jstring>(env->CallObjectMethod(thrown, to_string));
  const bool described = env->ExceptionCheck() == JNI_FALSE && text != nullptr;
  const char* chars = described ? env->GetStringUTFChars(text, nullptr) : nullptr;
  env->ExceptionClear();
  if (chars == nullptr) return "no reason given";
  std::string description = chars;
  env->ReleaseStringUTFChars(text, chars);
  return description;
}

bool IsA(JNIEnv* env, jthrowable thrown, const char* name) {
  jclass type = env->FindClass(name);
  env->ExceptionClear();
  return type != nullptr && env->IsInstanceOf(thrown, type) == JNI_TRUE;
}

HostFailure Classify(JNIEnv* env, jthrowable thrown) {
  if (IsA(env, thrown, "dev/tacitdb/enclave/DiskFullException")) return HostFailure::kDiskFull;
  return IsA(env, thrown, "java/io/EOFException") ? HostFailure::kMissingBytes
                                                  : HostFailure::kOther;
}

// One call into Java. A lent thread never returns there, so each call frees its own references.
class Upcall {
 public:
  explicit Upcall(JavaVM* vm) : env_(EnvOf(vm)) {
    constexpr jint kLocalReferences = 8;
    env_->PushLocalFrame(kLocalReferences);
    Check();
  }
  Upcall(const Upcall&) = delete;
  Upcall& operator=(const Upcall&) = delete;
  ~Upcall() { env_->PopLocalFrame(nullptr); }

  jobject Buffer(const void* data, size_t bytes) const {
    jobject buffer = env_->NewDirectByteBuffer(const_cast<void*>(data), static_cast<jlong>(bytes));
    Check();
    return buffer;
  }

  // For a few bytes it is quicker than a Buffer, whose constructor is one more call into Java.
  jbyteArray Copy(const void* data, size_t bytes) const {
    jbyteArray array = ArrayOf(env_, data, bytes);
    Check();
    return array;
  }

  template <typename... Arguments>
  void Invoke(jobject target, jmethodID method, Arguments... arguments) const {
    env_->CallVoidMethod(target, method, arguments...);
    Check();
  }

  std::vector<jlong> InvokeForLongs(jobject target, jmethodID method) const {
    auto* array = static_cast<jlongArray>(env_->CallObjectMethod(target, method));
    Check();
    const jsize length = env_->GetArrayLength(array);
    std::vector<jlong> longs(length);
    env_->GetLongArrayRegion(array, 0, length, longs.data());
    return longs;
  }

  std::vector<uint8_t> InvokeOnBytes(jobject target, jmethodID method,
                                     const std::vector<uint8_t>& bytes) const {
    jbyteArray argument = Copy(bytes.data(), bytes.size());
    auto* array = static_cast<jbyteArray>(env_->CallObjectMethod(target, method, argument));
    Check();
    return BytesOf(env_, array);
  }

 private:
  void Check() const {
    jthrowable thrown = env_->ExceptionOccurred();
    if (thrown == nullptr) return;
    env_->ExceptionClear();
    const HostFailure failure = Classify(env_, thrown);
    throw ErrorOf(failure, "The server could not use its files: " + Describe(env_, thrown));
  }

  JNIEnv* const env_;
};

jint Kind(FileId file) { return static_cast<jint>(file.kind); }
jlong Long(uint64_t value) { return static_cast<jlong>(value); }

}  // namespace

std::vector<uint8_t> BytesOf(JNIEnv* env, jbyteArray array) {
  const jsize length = env->GetArrayLength(array);
  std::vector<uint8_t> bytes(length);
  env->GetByteArrayRegion(array, 0, length, reinterpret_cast<jbyte*>(bytes.data()));
  return bytes;
}

jbyteArray ArrayOf(JNIEnv* env, const void* data, size_t bytes) {
  const auto length = static_cast<jsize>(bytes);
  jbyteArray array = env->NewByteArray(length);
  if (array != nullptr) {
    env->SetByteArrayRegion(array, 0, length, static_cast<const jbyte*>(data));
  }
  return array;
}

JavaHost::JavaHost(JNIEnv* env, jobject calls) : calls_(env->NewGlobalRef(calls)) {
  env->GetJavaVM(&vm_);
  jclass type = env->GetObjectClass(calls);
  read_ = env->GetMethodID(type, "read", "(IJJLjava/nio/ByteBuffer;)V");
  write_ = env->GetMethodID(type, "write", "(IJJLjava/nio/ByteBuffer;)V");
  sync_ = env->GetMethodID(type, "sync", "(IJ)V");
  remove_ = env->GetMethodID(type, "remove", "(IJ)V");
  list_ = env->GetMethodID(type, "list", "()[J");
  send_ = env->GetMethodID(type, "send", "(J[B)V");
  ask_cluster_ = env->GetMethodID(type, "askCluster", "([B)[B");
  if (env->CallBooleanMethod(calls, env->GetMethodID(type, "observes", "()Z")) == JNI_TRUE) {
    observe_ = env->GetMethodID(type, "observe", "(IIJ)V");
  }
}

JavaHost::~JavaHost() { EnvOf(vm_)->DeleteGlobalRef(calls_); }

void JavaHost::Read(FileId file, uint64_t offset, void* into, size_t bytes) {
  const Upcall call(vm_);
  call.Invoke(calls_, read_, Kind(file), Long(file.number), Long(offset), call.Buffer(into, bytes));
}

void JavaHost::Write(FileId file, uint64_t offset, const void* from, size_t bytes) {
  const Upcall call(vm_);
  call.Invoke(calls_, write_, Kind(file), Long(file.number), Long(offset),
              call.Buffer(from, bytes));
}

void JavaHost::Sync(FileId file) {
  Upcall(vm_).Invoke(calls_, sync_, Kind(file), Long(file.number));
}

void JavaHost::Remove(FileId file) {
  Upcall(vm_).Invoke(calls_, remove_, Kind(file), Long(file.number));
}

std::vector<FileEntry> JavaHost::List() {
  const std::vector<jlong> longs = Upcall(vm_).InvokeForLongs(calls_, list_);
  std::vector<FileEntry> files;
  for (size_t i = 0; i + 2 < longs.size(); i += 3) {
    files.push_back({{static_cast<FileKind>(longs[i]), static_cast<uint64_t>(longs[i + 1])},
                     static_cast<uint64_t>(longs[i + 2])});
  }
  return files;
}

void JavaHost::Send(uint64_t session, const void* records, size_t bytes) {
  const Upcall call(vm_);
  call.Invoke(calls_, send_, Long(session), call.Copy(records, bytes));
}

std::vector<uint8_t> JavaHost::AskCluster(const std::vector<uint8_t>& note) {
  return Upcall(vm_).InvokeOnBytes(calls_, ask_cluster_, note);
}

void JavaHost::Observe(Reason reason, int step, uint64_t value) {
  if (observe_ == nullptr) return;
  Upcall(vm_).Invoke(calls_, observe_, static_cast<jint>(reason), jint{step}, Long(value));
}

}  // namespace tacit
