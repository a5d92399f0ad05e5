#include <chipmunk/chipmunk.h>

#include <cmath>
#include <deque>
#include <memory>
#include <vector>

#include "benchmarks/peers.hpp"
#include "flight/geometry/boxes.hpp"
#include "world/sim/emitters.hpp"

namespace salvo::benchmark {
namespace {

/// The fastest on each scene of the cells and tables tried, and faster than its default tree.
struct SpatialHash {
  double cell_m;
  int table_size;
};
constexpr SpatialHash hash_for_rain{1, 10'000};
constexpr SpatialHash hash_for_piles{0.4, 30'000};
constexpr cpCollisionType shot_type = 1;

cpVect to_chipmunk(b2Vec2 vector) {
  return cpv(vector.x, vector.y);
}

class ChipmunkWorld {
 public:
  explicit ChipmunkWorld(Scene scene) : scene_(std::move(scene)) {
    cpSpaceSetGravity(space_, to_chipmunk(scene_.gravity));
    const SpatialHash hash = piles_up() ? hash_for_piles : hash_for_rain;
    cpSpaceUseSpatialHash(space_, hash.cell_m, hash.table_size);
    for (const BodyDef& body : scene_.bodies) {
      for (std::size_t copy = 0; copy < body.copies(); ++copy) {
        const b2AABB box = body.box_of(copy);
        const cpBB edges{box.lowerBound.x, box.lowerBound.y, box.upperBound.x, box.upperBound.y};
        walls_.push_back(
            cpSpaceAddShape(space_, cpBoxShapeNew2(cpSpaceGetStaticBody(space_), edges, 0)));
        set_surface(*walls_.back());
      }
    }
    if (piles_up()) return;
    cpSpaceAddCollisionHandler(space_, shot_type, 0)->beginFunc = [](cpArbiter* arbiter, cpSpace*,
                                                                     cpDataPointer) {
      CP_ARBITER_GET_SHAPES(arbiter, shot, wall);
      static_cast<Pellet*>(cpShapeGetUserData(shot))->last_tick = 0;
      return cpBool{cpFalse};
    };
  }
  ChipmunkWorld(const ChipmunkWorld&) = delete;
  ChipmunkWorld& operator=(const ChipmunkWorld&) = delete;
  ~ChipmunkWorld() {
    cpSpaceFree(space_);
    for (cpShape* wall : walls_) cpShapeFree(wall);
    for (const Pellet& pellet : pellets_) {
      cpShapeFree(pellet.shape);
      cpBodyFree(pellet.body);
    }
  }

  void tick() {
    const EmitterDef& emitter = scene_.emitters.front();
    for (int i = 0; i < emitter.per_second / ticks_per_second; ++i)
      fire(emit_from(emitter, 0, Random(1, fired_++)));
    cpSpaceStep(space_, tick_s);
    ++ticks_;
    std::erase_if(flying_, [this](Pellet* pellet) { return release_if_ended(*pellet); });
  }
  [[nodiscard]] std::size_t live() const { return flying_.size(); }

 private:
  struct Pellet {
    cpBody* body;
    cpShape* shape;
    long last_tick;
  };

  [[nodiscard]] const ProjectileDef& shot_kind() const {
    return scene_.projectiles[scene_.emitters.front().projectile];
  }
  [[nodiscard]] bool piles_up() const { return shot_kind().on_hit == OnHit::bounce; }

  /// Chipmunk2D multiplies the values of two shapes.
  void set_surface(cpShape& shape) const {
    cpShapeSetFriction(&shape, std::sqrt(shot_kind().friction));
    cpShapeSetElasticity(&shape, std::sqrt(shot_kind().restitution));
  }

  void fire(const Emission& shot) {
    const ProjectileDef& kind = shot_kind();
    if (reserve_.empty()) {
      cpBody* body =
          cpBodyNew(kind.mass_kg(), cpMomentForCircle(kind.mass_kg(), 0, kind.radius_m, cpvzero));
      Pellet& made =
          pellets_.emplace_back(Pellet{body, cpCircleShapeNew(body, kind.radius_m, cpvzero), 0});
      cpShapeSetCollisionType(made.shape, shot_type);
      set_surface(*made.shape);
      cpShapeSetFilter(made.shape, cpShapeFilterNew(piles_up() ? CP_NO_GROUP : 1, CP_ALL_CATEGORIES,
                                                    CP_ALL_CATEGORIES));
      cpShapeSetUserData(made.shape, &made);
      reserve_.push_back(&made);
    }
    Pellet& pellet = *flying_.emplace_back(reserve_.back());
    reserve_.pop_back();
    pellet.last_tick = ticks_ + std::lround(kind.lifetime_s * ticks_per_second);
    cpBodySetPosition(pellet.body, to_chipmunk(shot.position));
    cpBodySetVelocity(pellet.body, to_chipmunk(shot.velocity));
    cpSpaceAddBody(space_, pellet.body);
    cpSpaceAddShape(space_, pellet.shape);
  }

  bool release_if_ended(Pellet& pellet) {
    const cpVect place = cpBodyGetPosition(pellet.body);
    if (ticks_ < pellet.last_tick &&
        contains(scene_.bounds, {static_cast<float>(place.x), static_cast<float>(place.y)}))
      return false;
    cpSpaceRemoveShape(space_, pellet.shape);
    cpSpaceRemoveBody(space_, pellet.body);
    reserve_.push_back(&pellet);
    return true;
  }

  Scene scene_;
  cpSpace* space_ = cpSpaceNew();
  std::vector<cpShape*> walls_;
  std::deque<Pellet> pellets_;
  std::vector<Pellet*> flying_;
  std::vector<Pellet*> reserve_;
  std::uint64_t fired_ = 0;
  long ticks_ = 0;
};

}  // namespace

void start_chipmunk() {
  cpSpaceFree(cpSpaceNew());
}

Runner chipmunk_peer(const Scene& scene) {
  const auto world = std::make_shared<ChipmunkWorld>(scene);
  return {[=] { world->tick(); }, [=] { return world->live(); }};
}

}  // namespace salvo::benchmark
