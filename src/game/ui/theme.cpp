#include "game/ui/theme.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// Any spacing of the style would do as the record of the scale; this one is used for nothing else.
constexpr float indent_at_scale_1 = 16;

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
  set({ImGuiCol_NavHighlight}, palette::white);
  set({ImGuiCol_SliderGrabActive}, palette::flame);
  set({ImGuiCol_ScrollbarBg}, faded(palette::night, 0));
}

}  // namespace

void apply_theme(const Fit& fit) {
  const float ui_scale = fit.scale;
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowPadding = fit.for_fingers ? ImVec2(10, 10) : ImVec2(14, 12);
  style.FramePadding = fit.for_fingers ? ImVec2(9, 13) : ImVec2(8, 4);
  style.GrabMinSize = fit.for_fingers ? 22 : 10;
  style.ItemSpacing = fit.for_fingers ? ImVec2(6, 5) : ImVec2(8, 6);
  style.WindowRounding = 10;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.ScrollbarSize = 8;
  style.AntiAliasedLinesUseTex = false;  // It needs filtering that the software renderer lacks.
  style.ScaleAllSizes(ui_scale);
  style.WindowMinSize = {1, 1};  // Not scaled, since ImGui aborts on less.
  style.IndentSpacing = indent_at_scale_1 * ui_scale;
  set_colours(style);
}

Fit fit_for(b2Vec2 window_size, Device device, float wanted) {
  const auto share_of = [](b2Vec2 size, float width, float height) {
    // In twentieths, since each change makes the fonts again.
    return std::floor(std::min(20 * size.x / width, 20 * size.y / height)) / 20;
  };
  const b2Vec2 sideways(std::max(window_size.x, window_size.y),
                        std::min(window_size.x, window_size.y));
  const bool for_fingers = device == Device::touch || sideways.y < 500;
  // Panels grow with a window larger than the usual one. In a smaller one they shrink a little for
  // a mouse, and are otherwise laid out anew.
  const float least = for_fingers ? 1 : std::clamp(share_of(window_size, 940, 640), 0.85F, 1.0F);
  const float usual = std::clamp(share_of(window_size, 1280, 720), least, 3.0F);
  // Every layout fits a small phone that shows its browser's bars.
  const float most = share_of(sideways, 560, for_fingers ? 320 : 340);
  return {std::max(std::min(usual * std::max(wanted, for_fingers ? 1.0F : 0.0F), most), 0.4F),
          for_fingers};
}

bool is_compact() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return size.x < scaled(940) || size.y < scaled(560);
}

float scaled(float length) {
  return std::round(length * ImGui::GetStyle().IndentSpacing / indent_at_scale_1);
}

}  // namespace salvo
