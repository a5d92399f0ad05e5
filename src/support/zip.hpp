#pragma once

#include <cstdint>
#include <ctime>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

/// Makes a .zip file in memory.
class ZipWriter {
 public:
  ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  ~ZipWriter();

  /// `name` is UTF-8, with slashes between folders. Precondition: there are under 4 GB of bytes.
  void add(const std::string& name, std::string_view bytes, std::time_t saved_at);
  /// The file's bytes. Nothing may be added afterwards.
  [[nodiscard]] std::string finish();

 private:
  struct Open;
  std::unique_ptr<Open> open_;
};

/// Reads a .zip file from memory.
class ZipReader {
 public:
  struct Entry {
    std::string name;
    std::uint64_t size_bytes;  ///< Unpacked, as the file claims.
  };

  explicit ZipReader(std::string bytes);
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;
  ~ZipReader();

  /// Empty if the bytes are no .zip file, or its directory is damaged.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Nothing if the entry differs from its size or its checksum. It takes `size_bytes` of memory.
  [[nodiscard]] std::optional<std::string> unpack(std::size_t index);

 private:
  struct Open;
  std::unique_ptr<Open> open_;
  std::vector<Entry> entries_;
};

}  // namespace salvo
