#include "world/sim/polygon_contact.hpp"

#include <box2d/b2_block_allocator.h>
#include <box2d/b2_contact.h>
#include <box2d/b2_polygon_shape.h>

#include <new>
#include <span>
#include <utility>

namespace salvo {
namespace {

/// For the same two shapes in the other order.
void reverse_roles(b2Manifold& manifold) {
  manifold.type = manifold.type == b2Manifold::e_faceA ? b2Manifold::e_faceB : b2Manifold::e_faceA;
  for (b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
    std::swap(point.id.cf.indexA, point.id.cf.indexB);
    std::swap(point.id.cf.typeA, point.id.cf.typeB);
  }
}

class PolygonContact final : public b2Contact {
 public:
  static bool replace_box2ds() {
    InitializeRegisters();
    s_initialized = true;
    AddType(&create, &destroy, b2Shape::e_polygon, b2Shape::e_polygon);
    return true;
  }

  void Evaluate(b2Manifold* manifold, const b2Transform& pose_a,
                const b2Transform& pose_b) override {
    const auto* a = static_cast<const b2PolygonShape*>(m_fixtureA->GetShape());
    const auto* b = static_cast<const b2PolygonShape*>(m_fixtureB->GetShape());
    // Box2D sets the type only if no axis parts them.
    manifold->type = b2Manifold::e_circles;
    b2CollidePolygons(manifold, a, pose_a, b, pose_b);
    if (manifold->pointCount > 0 || manifold->type != b2Manifold::e_faceA) return;
    b2CollidePolygons(manifold, b, pose_b, a, pose_a);
    reverse_roles(*manifold);
  }

 private:
  PolygonContact(b2Fixture* a, b2Fixture* b) : b2Contact(a, 0, b, 0) {}

  static b2Contact* create(b2Fixture* a, int32 /*child_a*/, b2Fixture* b, int32 /*child_b*/,
                           b2BlockAllocator* allocator) {
    return new (allocator->Allocate(sizeof(PolygonContact))) PolygonContact(a, b);
  }
  /// It may be one of Box2D's own, from before. Those are of the same size, and own nothing either.
  static void destroy(b2Contact* contact, b2BlockAllocator* allocator) {
    static_assert(sizeof(PolygonContact) == sizeof(b2Contact));
    allocator->Free(contact, sizeof(PolygonContact));
  }
};

}  // namespace

void mend_polygon_contacts() {
  [[maybe_unused]] static const bool is_done = PolygonContact::replace_box2ds();
}

}  // namespace salvo
