#include "rope/chain.h"

#include <algorithm>
#include <cmath>

namespace cg {
namespace {

constexpr double kTolerance = 2e-5;  // fraction of a segment's length
/// Both are multiples of a segment's inverse mass, and keep the system well posed: when pins hold a
/// rope straight, and when a segment has no tension to stiffen it.
constexpr double kMinCompliance = 1e-8;
constexpr double kMaxLateralCompliance = 1e6;
/// This one is for a segment's contact, whose two points may lie on that same plane already.
constexpr double kContactCompliance = 1e-7;

/// How a point moves under a pull. Pressed on its contact plane, it is harder to move along the
/// normal.
struct Mobility {
  double free;
  double blocked = 0;
  Vec3d normal;
  Vec3d start;  ///< where it is under no pull

  [[gnu::always_inline]] explicit Mobility(const ChainPoint& point)
      : free(point.inverseMass), normal(point.contact.normal), start(point.free) {
    if (point.contact.push <= 0) return;
    const double fraction = free / (free + point.contact.inverseMass);
    blocked = free * fraction;
    start += normal * ((point.contact.height - dot(normal, start)) * fraction);
  }

  [[nodiscard, gnu::always_inline]] Vec3d times(Vec3d pull) const {
    return blocked == 0 ? pull * free : pull * free - normal * (blocked * dot(normal, pull));
  }

  [[nodiscard, gnu::always_inline]] Symmetric matrix() const {
    const Symmetric all = Symmetric::scaling(free);
    return blocked == 0 ? all : all - Symmetric::outer(normal) * blocked;
  }

  /// The product M `middle` M, where M is `matrix()`.
  [[nodiscard, gnu::always_inline]] Symmetric around(const Symmetric& middle) const {
    if (blocked == 0) return middle * (free * free);
    const Vec3d image = middle.times(normal);
    return middle * (free * free) - Symmetric::outerSum(normal, image) * (free * blocked) +
           Symmetric::outer(normal) * (blocked * blocked * dot(normal, image));
  }
};

/// The push that the contact plane must give, when the segments pull the point by `pull`.
[[gnu::always_inline]] inline double pushNeeded(const ChainPoint& point, Vec3d pull) {
  const ContactPlane& contact = point.contact;
  if (point.inverseMass == 0 || dot(contact.normal, contact.normal) == 0) return 0;
  const double depth = contact.height - dot(contact.normal, point.free + pull * point.inverseMass);
  return std::max(0.0, depth / (point.inverseMass + contact.inverseMass));
}

/// m by which a segment's place lies behind its contact plane, when its ends are at `a` and `b`.
double depthOf(const ChainPoint& first, Vec3d a, Vec3d b) {
  const ContactPlane& contact = first.segmentContact;
  return contact.height - dot(contact.normal, a + (b - a) * first.along);
}

bool hasSegmentContact(const ChainPoint& point) {
  return dot(point.segmentContact.normal, point.segmentContact.normal) > 0;
}

double complianceOf(const ChainSegment& segment, const ChainPoint& a, const ChainPoint& b) {
  return segment.compliance + kMinCompliance * (a.inverseMass + b.inverseMass);
}

}  // namespace

int ChainSolver::solve(std::span<ChainPoint> points, std::span<ChainSegment> segments,
                       int iterations) {
  Vec3d pullBefore;
  for (size_t i = 0; i < points.size(); ++i) {
    ChainPoint& point = points[i];
    const Vec3d pull = i < segments.size() ? segments[i].pull : Vec3d{};
    if (!hasSegmentContact(point)) point.segmentContact.push = 0;
    const Vec3d pushed = point.segmentContact.normal * point.segmentContact.push;
    point.contact.push = pushNeeded(point, pull + pushed * (1 - point.along) - pullBefore);
    pullBefore = pull - pushed * point.along;
    if (i == segments.size()) break;
    rows_[i].tension = length(pull);
    rows_[i].taut = rows_[i].tension > 0;
    rows_[i].pressed = point.segmentContact.push > 0;
  }
  updateActiveSet(points, segments);
  int iteration = 0;
  while (iteration < iterations) {
    ++iteration;
    eliminate(points, segments);
    substitute(points, segments);
    if (updateActiveSet(points, segments) && contactsSettled_) break;
  }
  for (size_t i = 0; i < segments.size(); ++i) {
    if (rows_[i].tension == 0) segments[i].pull = {};
  }
  return iteration;
}

void ChainSolver::eliminate(std::span<const ChainPoint> points,
                            std::span<const ChainSegment> segments) {
  Mobility first(points[0]);
  for (size_t i = 0; i < segments.size(); ++i) {
    const Mobility second(points[i + 1]);
    Row& row = rows_[i];
    if (row.taut) {
      const double compliance = complianceOf(segments[i], points[i], points[i + 1]);
      const double maxLateral = kMaxLateralCompliance * (first.free + second.free) + compliance;
      const double lateral =
          row.tension * maxLateral > row.length ? row.length / row.tension : maxLateral;
      Symmetric pivot = first.matrix() + second.matrix() + Symmetric::scaling(lateral) +
                        Symmetric::outer(row.direction) * (compliance - lateral);
      Vec3d excess = second.start - first.start - row.direction * segments[i].maxLength;
      if (i > 0 && rows_[i - 1].acts()) {
        pivot = pivot - first.around(rows_[i - 1].inverse);
        excess += first.times(rows_[i - 1].partial);
      }
      row.inverse = pivot.inverse();
      row.partial = row.inverse.times(excess);
    }
    if (row.pressed) eliminateContact(points, i);
    first = second;
  }
}

/// Afterwards the row's `partial` and `inverse` give all that the segment and its contact do to its
/// second point.
void ChainSolver::eliminateContact(std::span<const ChainPoint> points, size_t index) {
  const ChainPoint& point = points[index];
  const Mobility first(point);
  const Mobility second(points[index + 1]);
  const Vec3d normal = point.segmentContact.normal;
  const double along = point.along;
  Row& row = rows_[index];
  if (!row.taut) {
    row.inverse = {};
    row.partial = {};
  }
  Vec3d start = first.start;
  Vec3d firstMove = first.times(normal);
  if (index > 0 && rows_[index - 1].acts()) {
    start -= first.times(rows_[index - 1].partial);
    firstMove -= first.times(rows_[index - 1].inverse.times(firstMove));
  }
  firstMove = firstMove * (1 - along);
  const Vec3d secondMove = second.times(normal) * along;
  const Vec3d shortening = firstMove - secondMove;
  const Vec3d relief = row.inverse.times(shortening);
  const double mobility =
      dot(normal, firstMove + (secondMove - firstMove) * along) - dot(shortening, relief);
  const double stiffness = 1 / (std::max(mobility, 0.0) + point.segmentContact.inverseMass +
                                kContactCompliance * (first.free + second.free));
  const Vec3d onSecond = normal * along + relief;
  row.push = (depthOf(point, start, second.start) - dot(shortening, row.partial)) * stiffness;
  row.pushPerMove = onSecond * stiffness;
  row.partial -= onSecond * row.push;
  row.inverse = row.inverse + Symmetric::outer(onSecond) * stiffness;
}

void ChainSolver::substitute(std::span<ChainPoint> points, std::span<ChainSegment> segments) {
  contactsSettled_ = true;
  Vec3d pullAfter;
  for (size_t point = points.size(); point-- > 0;) {
    const Mobility mobility(points[point]);
    Vec3d pull;    // on this point, backwards, by the segment before and its contact
    Vec3d pushed;  // by that contact, on both ends together
    if (point > 0) {
      Row& row = rows_[point - 1];
      const Vec3d move = mobility.times(pullAfter);
      if (row.acts()) pull = row.partial + row.inverse.times(move);
      Vec3d own = pull;
      if (row.pressed) {
        ContactPlane& contact = points[point - 1].segmentContact;
        contact.push = row.push - dot(row.pushPerMove, move);
        pushed = contact.normal * contact.push;
        own = row.taut ? pull + pushed * points[point - 1].along : Vec3d{};
      }
      row.tension = dot(own, row.direction);
      segments[point - 1].pull = own;
    }
    ChainPoint& here = points[point];
    here.position = mobility.start + mobility.times(pullAfter - pull);
    const double push = pushNeeded(here, pullAfter - pull);
    if ((push > 0) != (here.contact.push > 0)) contactsSettled_ = false;
    here.contact.push = push;
    pullAfter = pull + pushed;
  }
}

bool ChainSolver::updateActiveSet(std::span<ChainPoint> points,
                                  std::span<const ChainSegment> segments) {
  bool solved = true;
  for (size_t i = 0; i < segments.size(); ++i) {
    Row& row = rows_[i];
    const double maxLength = segments[i].maxLength;
    const double inverseMass = points[i].inverseMass + points[i + 1].inverseMass;
    if (hasSegmentContact(points[i])) {
      double& push = points[i].segmentContact.push;
      const bool pressed = row.pressed
                               ? push > 0
                               : depthOf(points[i], points[i].position, points[i + 1].position) > 0;
      solved &= pressed == row.pressed;
      row.pressed = pressed;
      if (!pressed) push = 0;
    }
    if (maxLength == 0 || inverseMass == 0) {
      row.taut = false;
      row.tension = 0;
      continue;
    }
    const Vec3d span = points[i + 1].position - points[i].position;
    row.length = length(span);
    if (row.length > 0) row.direction = span * (1 / row.length);
    const double tolerance = kTolerance * maxLength;
    if (row.taut && row.tension > 0) {
      const double stretched =
          maxLength + complianceOf(segments[i], points[i], points[i + 1]) * row.tension;
      solved &= std::abs(row.length - stretched) <= tolerance && row.length > 0;
      row.taut = row.length > 0;
    } else {
      // A rope cannot push. One that is all but taut joins in, or a jerk would creep down it.
      const bool pushed = row.tension * inverseMass < -tolerance;
      solved &= !pushed && row.length <= maxLength + tolerance;
      row.taut = !pushed && row.length >= maxLength - tolerance;
      row.tension = 0;
    }
  }
  return solved;
}

}  // namespace cg
