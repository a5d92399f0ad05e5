#include "game/ui/fonts.hpp"

#include <array>
#include <bitset>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <vector>

#include "game/ui/imgui_versions.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

/// Letters are loaded with their neighbours, so that typing a name does not reload at every key.
constexpr unsigned letters_per_block = 128;
constexpr std::size_t largest_font_bytes = 64 * megabyte;

struct Alphabet {
  std::bitset<0x10000 / letters_per_block> wanted;
  std::bitset<0x10000 / letters_per_block> loaded;
  std::vector<ImWchar> ranges;  ///< First and last letters, then zero. The atlas points into it.
};

Alphabet& alphabet() {
  static Alphabet one;
  return one;
}

void add_font(const char* file, float size_px, const ImWchar* letters) {
  static constexpr std::array<ImWchar, 3> digits{'0', '9', 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(size_px);
  config.OversampleH = size_px < 24 ? 2 : 1;
  std::error_code ignored;
  std::filesystem::path path = assets_folder() / "fonts" / file;  // Only the archive has its own.
  if (!std::filesystem::is_regular_file(path, ignored))
    path = std::filesystem::path(SALVO_FONT_FOLDER) / file;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    config.SizePixels *= 0.8F;
    atlas.AddFontDefault(&config);
    return;
  }
  // Read here, since on Windows ImGui cannot open a path in every script.
  const std::string bytes = read_file(path, largest_font_bytes, "typeface");
  const auto add_letters = [&](const ImWchar* ranges) {
    void* for_the_atlas = std::memcpy(ImGui::MemAlloc(bytes.size()), bytes.data(), bytes.size());
    atlas.AddFontFromMemoryTTF(for_the_atlas, static_cast<int>(bytes.size()), config.SizePixels,
                               &config, ranges);
  };
  // Digits first and all of one width, so that a changing count does not jiggle.
  config.GlyphMinAdvanceX = config.GlyphMaxAdvanceX = 0.52F * config.SizePixels;
  add_letters(digits.data());
  config.GlyphMinAdvanceX = 0;
  config.GlyphMaxAdvanceX = FLT_MAX;
  config.MergeMode = true;
  add_letters(letters);
}

}  // namespace

void load_fonts(const Fit& fit, float pixel_ratio) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  auto& [wanted, loaded, ranges] = alphabet();
  loaded = wanted;
  ranges = {0x20, 0xFF, 0x2013, 0x2026, 0x2190, 0x2193};  // The game's own letters and arrows.
  for (unsigned block = 0; block < wanted.size(); ++block) {
    if (!wanted[block]) continue;
    ranges.push_back(static_cast<ImWchar>(block * letters_per_block));
    ranges.push_back(static_cast<ImWchar>((block + 1) * letters_per_block - 1));
  }
  ranges.push_back(0);

  const float scale = fit.scale * pixel_ratio;
  add_font("Inter-Medium.otf", (fit.for_fingers ? 17.0F : 16.0F) * scale,
           ranges.data());  // In the order of Font.
  add_font("Inter-Medium.otf", (fit.for_fingers ? 15.0F : 14.0F) * scale, ranges.data());
  add_font("Inter-SemiBold.otf", 21 * scale, ranges.data());
  add_font("Inter-Bold.otf", 36 * scale, io.Fonts->GetGlyphRangesDefault());  // Never for names.
  io.FontGlobalScale = 1 / pixel_ratio;
}

ImFont* font(Font which) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

float em_size(Font which) {
  constexpr float lines_per_em = 1.21F;  // Inter's ascent and descent.
  return font(which)->FontSize * ImGui::GetIO().FontGlobalScale / lines_per_em;
}

void want_letters(std::string_view words) {
  while (!words.empty()) {
    const unsigned letter = imgui::take_letter(words);
    if (letter > 0xFF && letter <= 0xFFFF &&
        font(Font::body)->FindGlyphNoFallback(static_cast<ImWchar>(letter)) == nullptr)
      alphabet().wanted.set(letter / letters_per_block);
  }
}

bool fonts_lack_letters() {
  return alphabet().wanted != alphabet().loaded;
}

}  // namespace salvo
