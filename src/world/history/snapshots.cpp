#include "world/history/snapshots.hpp"

#include <lz4.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace salvo {
namespace {

/// Emscripten's memcmp takes four bytes at a time, where compilers give this vector instructions.
bool are_equal(const void* one, const void* other) {
  using Word [[gnu::may_alias, gnu::aligned(1)]] = std::uint64_t;
  constexpr std::size_t run = 32;
  for (std::size_t start = 0; start < Arena::page_size / sizeof(Word); start += run) {
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < run; ++i)
      difference |=
          static_cast<const Word*>(one)[start + i] ^ static_cast<const Word*>(other)[start + i];
    if (difference != 0) return false;
  }
  return true;
}

bool is_zero(const std::byte* page) {
  static constexpr std::array<std::byte, Arena::page_size> zeros{};
  return are_equal(page, zeros.data());
}

}  // namespace

/// What an arena held in one page. Whether it is compressed may change, and its content may not.
class StoredPage {
 public:
  /// Counts its memory in `total`, which must outlive it.
  StoredPage(const std::byte* page, std::size_t& total) : total_(total) {
    total_ += overhead;
    store({reinterpret_cast<const char*>(page), Arena::page_size});
  }
  StoredPage(const StoredPage&) = delete;
  StoredPage& operator=(const StoredPage&) = delete;
  ~StoredPage() { total_ -= overhead + data_.size(); }

  void copy_to(void* page) const {
    if (is_compressed()) {
      LZ4_decompress_safe(data_.data(), static_cast<char*>(page), static_cast<int>(data_.size()),
                          Arena::page_size);
    } else {
      std::memcpy(page, data_.data(), Arena::page_size);
    }
  }
  /// One that is still the same is likely to be compared again, so it is left expanded.
  bool matches(const std::byte* page) {
    if (!is_compressed()) return are_equal(page, data_.data());
    std::array<char, Arena::page_size> expanded;
    copy_to(expanded.data());
    if (!are_equal(page, expanded.data())) return false;
    store(expanded);
    was_tried_ = false;
    return true;
  }
  /// False if there was nothing to do.
  bool compress() {
    if (std::exchange(was_tried_, true)) return false;
    // Unless it saves an eighth, it is not worth the time to expand.
    std::array<char, Arena::page_size / 8 * 7> packed;
    const int size =
        LZ4_compress_default(data_.data(), packed.data(), Arena::page_size, packed.size());
    if (size > 0) store(std::span(packed).first(size));
    return true;
  }

 private:
  /// This object, its count of owners, and the heap's records of two blocks.
  static constexpr std::size_t overhead = 96;

  [[nodiscard]] bool is_compressed() const { return data_.size() < Arena::page_size; }
  void store(std::span<const char> bytes) {
    std::vector<char> stored(bytes.begin(), bytes.end());
    total_ = total_ - data_.size() + stored.size();
    data_ = std::move(stored);
  }

  std::size_t& total_;
  std::vector<char> data_;
  bool was_tried_ = false;
};

struct ArenaImage {
  /// Null stands for a page of zeros, as most memory is that has only been reserved.
  using Pages = std::vector<std::shared_ptr<StoredPage>>;

  explicit ArenaImage(std::shared_ptr<std::size_t> total_bytes) : total(std::move(total_bytes)) {}
  ArenaImage(const ArenaImage&) = delete;
  ArenaImage& operator=(const ArenaImage&) = delete;
  ~ArenaImage() { *total -= table_bytes; }

  Pages& add_part(std::size_t pages) {
    Pages& part = parts.emplace_back(pages);
    table_bytes += pages * sizeof(Pages::value_type);
    *total += pages * sizeof(Pages::value_type);
    return part;
  }

  std::shared_ptr<std::size_t> total;
  std::size_t table_bytes = 0;
  std::vector<Pages> parts;
};

namespace {

std::span<const std::shared_ptr<StoredPage>> pages_of(const Snapshot& snapshot, std::size_t part) {
  if (!snapshot || part >= snapshot->parts.size()) return {};
  return snapshot->parts[part];
}

}  // namespace

Snapshot Snapshots::take() {
  const Arena::Bytes bytes(arena_);
  auto image = std::make_shared<ArenaImage>(bytes_);
  pages_changed_ = pages_used_ = 0;
  for (std::size_t part = 0; part < bytes.parts(); ++part) {
    const std::span<const std::byte> memory = bytes.part(part);
    const auto before = pages_of(latest_, part);
    ArenaImage::Pages& pages = image->add_part(memory.size() / Arena::page_size);
    for (std::size_t i = 0; i < pages.size(); ++i) {
      const std::byte* page = &memory[i * Arena::page_size];
      if (i < before.size() && before[i] && before[i]->matches(page)) {
        pages[i] = before[i];
      } else if (!is_zero(page)) {
        pages[i] = std::make_shared<StoredPage>(page, *bytes_);
        ++pages_changed_;
      }
      if (pages[i]) ++pages_used_;
    }
  }
  return latest_ = std::move(image);
}

void Snapshots::restore(const Snapshot& snapshot, Since since) {
  Arena::Bytes bytes(arena_);
  for (std::size_t part = 0; part < bytes.parts(); ++part) {
    const auto pages = pages_of(snapshot, part);
    const auto known = since == Since::unchanged ? pages_of(latest_, part) : pages.first(0);
    bytes.resize(part, pages.size() * Arena::page_size);
    const std::span<std::byte> memory = bytes.part(part);
    for (std::size_t i = 0; i < pages.size(); ++i) {
      if (i < known.size() && known[i] == pages[i]) continue;
      std::byte* page = &memory[i * Arena::page_size];
      if (pages[i]) {
        pages[i]->copy_to(page);
      } else if (!is_zero(page)) {  // Writing would make the system back it with memory.
        std::memset(page, 0, Arena::page_size);
      }
    }
  }
  latest_ = snapshot;
}

bool Snapshots::compress(const Snapshot& snapshot, std::size_t most_pages) {
  for (std::size_t part = 0; part < snapshot->parts.size(); ++part) {
    const auto pages = pages_of(snapshot, part);
    const auto in_use = pages_of(latest_, part);
    for (std::size_t i = 0; i < pages.size(); ++i) {
      if (!pages[i] || (i < in_use.size() && pages[i] == in_use[i])) continue;
      if (most_pages == 0) return false;
      if (pages[i]->compress()) --most_pages;
    }
  }
  return true;
}

}  // namespace salvo
