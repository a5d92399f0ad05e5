#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "world/scene/scene.hpp"

namespace salvo {

/// How a scene's rock is to be drawn, worked out once from where its static bodies are. Bodies that
/// touch become one mass, and whatever would hang in the air is given a pier to stand on. Piers are
/// scenery, and stop nothing.
struct Terrain {
  enum class Make : std::uint8_t { rock, masonry, girder };

  /// One convex piece of a body.
  struct Slab {
    std::vector<b2Vec2> corners;  ///< Anticlockwise.
    Make make;
    std::optional<std::uint32_t> colour;
  };
  /// A stretch of outline that no other rock covers. The air is to its right.
  struct Face {
    b2Vec2 from;
    b2Vec2 to;
    std::size_t slab;
    bool is_ground;  ///< It faces up, and is wide and deep enough for turf or paving.
  };
  struct Pier {
    b2Vec2 top;
    float foot_y;
  };

  Terrain() = default;
  /// `floor_y` is the foot of the stage. What reaches that low is taken to stand on something.
  Terrain(const Scene& scene, float floor_y);

  /// Whether a body is among the slabs, if the scene suits. Pegs and large grids are not.
  static bool takes(const BodyDef& body) {
    return body.is_terrain() && body.copies() <= most_copies &&
           !std::holds_alternative<Circle>(body.shape);
  }
  /// Not one with very many static pieces, since each is compared with every other.
  static bool suits(const Scene& scene);

  static constexpr std::size_t most_copies = 16;

  std::vector<Slab> slabs;
  std::vector<Face> faces;
  std::vector<Pier> piers;
};

}  // namespace salvo
