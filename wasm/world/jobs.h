// How a tick is shared among threads. The engine starts none: it hands batches of jobs to its host.
// No job of a batch writes what another reads or writes, so every order gives the same bits.
#pragma once

#include <cstdint>

#include "api/cloth_ghost.h"

namespace cg {

class Jobs {
 public:
  /// With no runner, jobs run in turn on the caller's thread.
  Jobs() = default;
  Jobs(CgJobRunner* runner, void* context) : runner_(runner), context_(context) {}

  /// Calls `job(index)` for each index below `count`, and returns when all have returned.
  template <class Job>
  void run(size_t count, Job job) const {
    runBatch([](void* batch, int32_t index) { (*static_cast<Job*>(batch))(index); }, &job,
             int32_t(count));
  }

 private:
  [[gnu::noinline]] void runBatch(CgJob* job, void* batch, int32_t count) const {
    if (runner_ != nullptr && count > 1) return runner_(context_, job, batch, count);
    for (int32_t index = 0; index < count; ++index) job(batch, index);
  }

  CgJobRunner* runner_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace cg
