#include "support/zip.hpp"

#include <fmt/chrono.h>
#include <unzip.h>
#include <zip.h>

#include <array>
#include <new>

namespace salvo {
/// What minizip takes for a file.
struct ZipInMemory {
  std::string bytes;
  std::size_t place = 0;

  static ZipInMemory& of(void* handle) { return *static_cast<ZipInMemory*>(handle); }

  zlib_filefunc64_def functions() {
    return {[](void* self, const void*, int) { return self; },
            [](void* self, void*, void* to, uLong count) -> uLong {
              ZipInMemory& file = of(self);
              const std::size_t read = file.bytes.copy(static_cast<char*>(to), count, file.place);
              file.place += read;
              return read;
            },
            [](void* self, void*, const void* from, uLong count) {
              ZipInMemory& file = of(self);
              file.bytes.replace(file.place, count, static_cast<const char*>(from), count);
              file.place += count;
              return count;
            },
            [](void* self, void*) -> ZPOS64_T { return of(self).place; },
            [](void* self, void*, ZPOS64_T offset, int origin) -> long {
              ZipInMemory& file = of(self);
              if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += file.place;
              if (origin == ZLIB_FILEFUNC_SEEK_END) offset += file.bytes.size();
              if (offset > file.bytes.size()) return -1;
              file.place = offset;
              return 0;
            },
            [](void*, void*) { return 0; },
            [](void*, void*) { return 0; },
            this};
  }
};

namespace {

/// In memory, nothing else can go wrong.
void check_zipped(int status) {
  if (status != ZIP_OK) throw std::bad_alloc();
}

}  // namespace

struct ZipWriter::Open {
  ZipInMemory file;
  std::unique_ptr<void, int (*)(void*)> zip{nullptr,
                                            [](void* open) { return zipClose(open, nullptr); }};
};

ZipWriter::ZipWriter() : open_(std::make_unique<Open>()) {
  zlib_filefunc64_def functions = open_->file.functions();
  open_->zip.reset(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions));
}

ZipWriter::~ZipWriter() = default;

void ZipWriter::add(const std::string& name, std::string_view bytes, std::time_t saved_at) {
  constexpr uLong name_is_utf8 = 1U << 11U;
  constexpr int usual_memory_level = 8;
  const std::tm local = fmt::localtime(saved_at);
  zip_fileinfo facts{};
  facts.tmz_date.tm_sec = local.tm_sec;
  facts.tmz_date.tm_min = local.tm_min;
  facts.tmz_date.tm_hour = local.tm_hour;
  facts.tmz_date.tm_mday = local.tm_mday;
  facts.tmz_date.tm_mon = local.tm_mon;
  facts.tmz_date.tm_year = 1900 + local.tm_year;

  void* const zip = open_->zip.get();
  check_zipped(zipOpenNewFileInZip4(zip, name.c_str(), &facts, nullptr, 0, nullptr, 0, nullptr,
                                    Z_DEFLATED, Z_BEST_SPEED, 0, -MAX_WBITS, usual_memory_level,
                                    Z_DEFAULT_STRATEGY, nullptr, 0, 0, name_is_utf8));
  check_zipped(zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())));
  check_zipped(zipCloseFileInZip(zip));
}

std::string ZipWriter::finish() {
  check_zipped(zipClose(open_->zip.release(), nullptr));
  return std::move(open_->file.bytes);
}

struct ZipReader::Open {
  ZipInMemory file;
  std::unique_ptr<void, int (*)(void*)> zip{nullptr, unzClose};
  std::vector<unz64_file_pos> places;  ///< Of each entry.
};

ZipReader::ZipReader(std::string bytes) : open_(std::make_unique<Open>()) {
  open_->file.bytes = std::move(bytes);
  zlib_filefunc64_def functions = open_->file.functions();
  open_->zip.reset(unzOpen2_64("", &functions));

  void* const zip = open_->zip.get();
  int status = unzGoToFirstFile(zip);
  for (; status == UNZ_OK; status = unzGoToNextFile(zip)) {
    unz_file_info64 facts{};
    std::array<char, 1024> name{};
    unzGetCurrentFileInfo64(zip, &facts, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    entries_.push_back({name.data(), facts.uncompressed_size});
    unzGetFilePos64(zip, &open_->places.emplace_back());
  }
  if (status != UNZ_END_OF_LIST_OF_FILE) entries_.clear();
}

ZipReader::~ZipReader() = default;

std::optional<std::string> ZipReader::unpack(std::size_t index) {
  void* const zip = open_->zip.get();
  if (unzGoToFilePos64(zip, &open_->places.at(index)) != UNZ_OK ||
      unzOpenCurrentFile(zip) != UNZ_OK)
    return std::nullopt;

  std::string bytes(entries_[index].size_bytes, '\0');
  const int count = unzReadCurrentFile(zip, bytes.data(), static_cast<unsigned>(bytes.size()));
  // Closing compares the checksum.
  if (unzCloseCurrentFile(zip) != UNZ_OK || count != std::ssize(bytes)) return std::nullopt;
  return bytes;
}

}  // namespace salvo
