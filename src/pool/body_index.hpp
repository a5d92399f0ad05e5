#pragma once

#include <box2d/b2_body.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace salvo {

/// Finds a body's slot from its address, which leaves Box2D's user data to the caller. Unlike
/// std::unordered_map it neither allocates nor rehashes until it outgrows its `room`.
class BodyIndex {
 public:
  explicit BodyIndex(std::uint32_t room);

  /// Replaces whatever body `slot` had.
  void assign(std::uint32_t slot, const b2Body* body);
  /// A destroyed body stays listed until its slot or its address is assigned again.
  [[nodiscard]] std::optional<std::uint32_t> find(const b2Body* body) const;

 private:
  static constexpr std::uint32_t none = 0xFFFF'FFFF;
  struct Entry {
    const b2Body* body = nullptr;
    std::uint32_t next = none;  ///< The next slot in the same bucket.
  };

  [[nodiscard]] std::size_t bucket_of(const b2Body* body) const;
  void list(std::uint32_t slot, const b2Body* body);
  void unlist(std::uint32_t slot);

  std::vector<std::uint32_t> buckets_;
  std::vector<Entry> entries_;  ///< By slot.
};

}  // namespace salvo
