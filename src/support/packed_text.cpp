#include "support/packed_text.hpp"

#include <zlib.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>

namespace salvo {

namespace base64 = boost::beast::detail::base64;

std::string pack_text(std::string_view text) {
  uLongf size = compressBound(static_cast<uLong>(text.size()));
  std::string bytes(size, '\0');
  compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
            reinterpret_cast<const Bytef*>(text.data()), static_cast<uLong>(text.size()),
            Z_BEST_COMPRESSION);

  std::string packed(base64::encoded_size(size), '\0');
  base64::encode(packed.data(), bytes.data(), size);
  std::erase(packed, '=');
  std::ranges::replace(packed, '+', '-');
  std::ranges::replace(packed, '/', '_');
  return packed;
}

std::optional<std::string> unpack_text(std::string_view packed, std::size_t most_bytes) {
  std::string plain(packed);
  std::ranges::replace(plain, '-', '+');
  std::ranges::replace(plain, '_', '/');
  std::string bytes(plain.size(), '\0');
  bytes.resize(base64::decode(bytes.data(), plain.data(), plain.size()).first);

  std::string text(most_bytes, '\0');
  auto size = static_cast<uLongf>(most_bytes);
  if (uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()),
                 static_cast<uLong>(bytes.size())) != Z_OK)
    return std::nullopt;
  return text.substr(0, size);
}

}  // namespace salvo
