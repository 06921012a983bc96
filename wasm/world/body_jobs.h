// Runs one stage of a tick on each body of an island, as a batch of jobs.
#pragma once

#include "world/islands.h"
#include "world/jobs.h"

namespace cg {

class BodyJobs {
 public:
  BodyJobs(BodyList bodies, Jobs jobs) : bodies_(bodies), jobs_(jobs) {}

  [[nodiscard]] BodyList bodies() const { return bodies_; }

  /// Calls `stage(body)`.
  template <class Stage>
  void run(Stage stage) const {
    jobs_.run(bodies_.size(), [&](int index) { stage(*bodies_[index]); });
  }

  /// Calls `stage(body, work)`. Each body has its own share of what is left in the `account`, so
  /// that what one leaves out does not depend on how far another has got.
  template <class Stage>
  void run(WorkAccount& account, Stage stage) const {
    run([&](Body& body) {
      WorkAccount own{0, int64_t(double(account.limit - account.done) * body.workShare)};
      stage(body, own);
      body.workDone = own.done;
    });
    for (const Body* body : bodies_) account.count(body->workDone);
  }

 private:
  BodyList bodies_;
  Jobs jobs_;
};

}  // namespace cg
