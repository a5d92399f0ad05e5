#include "world/history/snapshots.hpp"

#include <lz4.h>

#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace salvo {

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

  /// Precondition: it is not compressed.
  [[nodiscard]] const char* data() const { return data_.data(); }

  /// False if there was nothing to do.
  bool compress() {
    if (std::exchange(was_tried_, true)) return false;
    // Unless it saves an eighth, it is not worth the time to expand.
    std::array<char, Arena::page_size / 8 * 7> packed;  // NOLINT: written before it is read
    const int size = LZ4_compress_default(data(), packed.data(), Arena::page_size, packed.size());
    if (size > 0) store(std::span(packed).first(size));
    return true;
  }
  void expand() {
    if (data_.size() == Arena::page_size) return;
    std::array<char, Arena::page_size> page;  // NOLINT: likewise
    LZ4_decompress_safe(data(), page.data(), static_cast<int>(data_.size()), page.size());
    store(page);
    was_tried_ = false;
  }

 private:
  /// This object, its count of owners, and the heap's records of two blocks.
  static constexpr std::size_t overhead = 96;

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

/// Emscripten's memcmp takes a word at a time, where compilers give this vector instructions.
bool are_equal(const void* one_page, const void* other_page) {
  constexpr std::size_t run = 256;
  for (std::size_t start = 0; start < Arena::page_size; start += run) {
    const auto* one = static_cast<const unsigned char*>(one_page) + start;
    const auto* other = static_cast<const unsigned char*>(other_page) + start;
    unsigned char difference = 0;
    for (std::size_t i = 0; i < run; ++i) difference |= one[i] ^ other[i];
    if (difference != 0) return false;
  }
  return true;
}

bool is_zero(const std::byte* page) {
  static constexpr std::array<std::byte, Arena::page_size> zeros{};
  return are_equal(page, zeros.data());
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
      if (i < before.size() && before[i] && are_equal(page, before[i]->data())) {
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
  // First, so that running out of memory leaves the arena as it was.
  for (const ArenaImage::Pages& pages : snapshot->parts) {
    for (const auto& page : pages) {
      if (page) page->expand();
    }
  }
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
        std::memcpy(page, pages[i]->data(), Arena::page_size);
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
