// The module's own CgJobRunner. Each worker is another instance of the module on the same memory,
// which web/sim/workers.ts starts and then leaves in `poolServe`.
//
// Whoever has a batch offers it, and takes its jobs too. So a worker that is slow to wake, or has
// gone, holds nothing up unless it has taken a job.
#ifdef __EMSCRIPTEN__

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "api/cloth_ghost.h"

/// Called again and again while a thread waits for another's job. It throws if that one is lost.
extern "C" [[clang::import_name("onLongWait")]] void onLongWait(int32_t earlierCalls);

namespace {

/// Polls that take about 0.2 ms. The batches of a tick follow each other sooner than that, and to
/// wake from sleep takes as long as most of their jobs.
constexpr int kPolls = 1 << 19;
constexpr int kCacheLine = 64;  // bytes

class alignas(kCacheLine) Batch {
 public:
  bool tryToOpen(CgJob* job, void* data, int32_t count) {
    if (isOpen_.exchange(true)) return false;
    job_ = job;
    data_ = data;
    unfinished_ = count;
    untaken_ = Range{0, count};
    return true;
  }
  void close() { isOpen_ = false; }
  [[nodiscard]] bool isFinished() const { return unfinished_ == 0; }

  /// Returns false if none is left. The owner takes them from the front and others from the back,
  /// so from one batch to the next a body mostly stays in one core's cache.
  bool runOne(bool isOwner) {
    Range left = untaken_;
    Range after{};
    do {
      if (left.begin == left.end) return false;
      after = isOwner ? Range{left.begin + 1, left.end} : Range{left.begin, left.end - 1};
    } while (!untaken_.compare_exchange_weak(left, after));
    job_(data_, isOwner ? left.begin : after.end);
    --unfinished_;
    return true;
  }

 private:
  struct alignas(8) Range {
    int32_t begin;
    int32_t end;
  };

  std::atomic<Range> untaken_{};
  std::atomic<int32_t> unfinished_ = 0;
  std::atomic<bool> isOpen_ = false;
  CgJob* job_ = nullptr;
  void* data_ = nullptr;
};

/// The first is the outermost. A batch that finds none free runs on its own thread.
std::array<Batch, 8> batches;
alignas(kCacheLine) std::atomic<int32_t> offers;
std::atomic<int32_t> sleepers;
std::atomic<bool> isStopping;

int32_t* offersAddress() { return reinterpret_cast<int32_t*>(&offers); }

void announce() {
  ++offers;
  if (sleepers > 0) __builtin_wasm_memory_atomic_notify(offersAddress(), INT32_MAX);
}

bool helpWithOne() {
  return std::ranges::any_of(batches, [](Batch& each) { return each.runOne(/*isOwner=*/false); });
}

/// A page's main thread may not sleep, so this polls. Only the owner of the outermost batch helps
/// meanwhile, because any other might take a whole island and leave its own waiting.
void waitFor(const Batch& batch) {
  const bool helps = &batch == batches.data();
  int32_t seen = offers - 1;
  for (int64_t polls = 1; !batch.isFinished(); ++polls) {
    if (polls % kPolls == 0) onLongWait(int32_t(polls / kPolls) - 1);
    if (!helps || seen == offers) continue;
    seen = offers;
    while (helpWithOne()) polls = 0;
  }
}

void runJobs(void* /*context*/, CgJob* job, void* data, int32_t count) {
  for (Batch& batch : batches) {
    if (!batch.tryToOpen(job, data, count)) continue;
    announce();
    while (batch.runOne(/*isOwner=*/true)) {
    }
    waitFor(batch);
    return batch.close();
  }
  for (int32_t index = 0; index < count; ++index) job(data, index);
}

void waitForOffer(int32_t seen) {
  for (int polls = 0; polls < kPolls; ++polls) {
    if (offers != seen) return;
  }
  ++sleepers;
  __builtin_wasm_memory_atomic_wait32(offersAddress(), seen, /*timeout=*/-1);
  --sleepers;
}

}  // namespace

CG_API void poolAttach(CgWorld world) { cgWorldSetJobRunner(world, runJobs, nullptr); }

/// A worker's whole life. It returns after `poolStop`.
CG_API void poolServe() {
  for (int32_t seen = offers; !isStopping; seen = offers) {
    if (!helpWithOne()) waitForOffer(seen);
  }
}

CG_API void poolStop() {
  isStopping = true;
  announce();
}

#endif
