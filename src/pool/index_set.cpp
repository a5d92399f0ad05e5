#include <algorithm>
#include <bit>
#include <cassert>
#include <salvo/pool/object_pool.hpp>

namespace salvo {
namespace {

constexpr std::uint32_t word_bits = 64;

std::uint64_t bit_of(std::uint32_t index) {
  return std::uint64_t{1} << (index % word_bits);
}

}  // namespace

IndexSet::IndexSet(std::uint32_t capacity) {
  std::size_t words = std::max(capacity, 1U);
  do {
    words = (words + word_bits - 1) / word_bits;
    levels_.emplace_back(words);
  } while (words > 1);
}

void IndexSet::insert(std::uint32_t index) {
  for (auto& level : levels_) {
    level[index / word_bits] |= bit_of(index);
    index /= word_bits;
  }
}

void IndexSet::erase(std::uint32_t index) {
  for (auto& level : levels_) {
    std::uint64_t& word = level[index / word_bits];
    word &= ~bit_of(index);
    if (word != 0) return;
    index /= word_bits;
  }
}

std::uint32_t IndexSet::lowest() const {
  assert(!empty());
  std::uint32_t index = 0;
  for (std::size_t depth = levels_.size(); depth-- > 0;) {
    index = index * word_bits + std::countr_zero(levels_[depth][index]);
  }
  return index;
}

std::uint32_t IndexSet::highest() const {
  assert(!empty());
  std::uint32_t index = 0;
  for (std::size_t depth = levels_.size(); depth-- > 0;) {
    index = index * word_bits + (word_bits - 1 - std::countl_zero(levels_[depth][index]));
  }
  return index;
}

}  // namespace salvo
