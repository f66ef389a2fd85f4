// The Host of either back end. It calls HostCalls.java, on threads that all came from Java.
#pragma once

#include <jni.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/host.h"

namespace tacit {

std::vector<uint8_t> BytesOf(JNIEnv* env, jbyteArray array);
// Null, with an exception pending, if Java has no room for it.
jbyteArray ArrayOf(JNIEnv* env, const void* data, size_t bytes);

// An exception in Java becomes an Error; see platform/host_failure.h.
class JavaHost : public Host {
 public:
  JavaHost(JNIEnv* env, jobject calls);
  JavaHost(const JavaHost&) = delete;
  JavaHost& operator=(const JavaHost&) = delete;
  ~JavaHost() override;

  void Read(FileId file, uint64_t offset, void* into, size_t bytes) override;
  void Write(FileId file, uint64_t offset, const void* from, size_t bytes) override;
  void Sync(FileId file) override;
  void Remove(FileId file) override;
  std::vector<FileEntry> List() override;
  void Send(uint64_t session, const void* records, size_t bytes) override;
  void Observe(Reason reason, int step, uint64_t value) override;
  std::vector<uint8_t> AskCluster(const std::vector<uint8_t>& note) override;

 private:
  JavaVM* vm_ = nullptr;
  jobject calls_;
  jmethodID read_;
  jmethodID write_;
  jmethodID sync_;
  jmethodID remove_;
  jmethodID list_;
  jmethodID send_;
  jmethodID ask_cluster_;
  jmethodID observe_ = nullptr;
};

}  // namespace tacit
