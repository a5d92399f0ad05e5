#include "ui/theme.hpp"

#include <array>
#include <cmath>
#include <filesystem>

#include "support/locations.hpp"

namespace salvo {
namespace {

/// Any spacing of the style would do as the record of the scale; this one is used for nothing else.
constexpr float indent_at_scale_1 = 16;

void add_font(const char* file, float size_px) {
  static constexpr std::array<ImWchar, 3> digits{'0', '9', 0};
  // Latin, Greek and Cyrillic letters for scene names, then punctuation and arrows.
  static constexpr std::array<ImWchar, 9> letters{0x20,   0x17F,  0x391,  0x45F, 0x2013,
                                                  0x2026, 0x2190, 0x2193, 0};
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
  // Digits first and all of one width, so that a changing count does not jiggle.
  config.GlyphMinAdvanceX = config.GlyphMaxAdvanceX = 0.52F * config.SizePixels;
  atlas.AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, digits.data());
  config.GlyphMinAdvanceX = 0;
  config.GlyphMaxAdvanceX = FLT_MAX;
  config.MergeMode = true;
  atlas.AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, letters.data());
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&](std::initializer_list<ImGuiCol> parts, Colour colour) {
    for (const ImGuiCol part : parts)
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(colour));
  };
  set({ImGuiCol_Text}, palette::text);
  set({ImGuiCol_TextDisabled}, palette::muted);
  set({ImGuiCol_WindowBg}, faded(palette::panel, 0.95F));
  set({ImGuiCol_PopupBg}, palette::night);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
      faded(palette::muted, 0.22F));
  set({ImGuiCol_FrameBg, ImGuiCol_TableHeaderBg}, palette::well);
  set({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
       ImGuiCol_ScrollbarGrab},
      palette::button);
  set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered},
      blend(palette::button, palette::text, 0.14F));
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, blend(palette::button, palette::text, 0.28F));
  set({ImGuiCol_SliderGrab, ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, palette::active);
  set({ImGuiCol_SliderGrabActive}, palette::flame);
  set({ImGuiCol_ScrollbarBg}, faded(palette::night, 0));
}

}  // namespace

void apply_theme(float ui_scale, float pixel_ratio) {
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.WindowRounding = 10;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.ScrollbarSize = 8;
  style.WindowMinSize = {1, 1};
  style.AntiAliasedLinesUseTex = false;  // It needs filtering that the software renderer lacks.
  style.ScaleAllSizes(ui_scale);
  style.IndentSpacing = indent_at_scale_1 * ui_scale;
  set_colours(style);

  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  const float scale = ui_scale * pixel_ratio;
  add_font("Inter-Medium.otf", 16 * scale);  // In the order of Font.
  add_font("Inter-Medium.otf", 14 * scale);
  add_font("Inter-SemiBold.otf", 21 * scale);
  add_font("Inter-Bold.otf", 36 * scale);
  io.FontGlobalScale = 1 / pixel_ratio;
}

ImFont* font(Font which) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

float scaled(float length) {
  return std::round(length * ImGui::GetStyle().IndentSpacing / indent_at_scale_1);
}

}  // namespace salvo
