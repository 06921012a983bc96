#include "contact/touches.h"

namespace cg {

void Touches::note(int point, int other) {
  if (!isOn()) return;
  Touch* free = nullptr;
  for (Touch& touch : points[point]) {
    if (touch.other == 0) free = &touch;
    if (touch.other != other) continue;
    touch.ticksApart = 0;
    return;
  }
  if (free != nullptr) *free = {.other = other, .isNew = 1};
}

}  // namespace cg
