#include "game/ui/imgui_bridge.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/ui/imgui_versions.hpp"
#include "game/ui/theme.hpp"

namespace salvo {

ImGuiBridge::ImGuiBridge(SDL_Renderer& renderer)
    : renderer_(renderer), context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  ImGui::SetCurrentContext(context_.get());
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
  io.UserData = &surface_;
  surface_.targets.reserve(256);
  imgui::connect_keys_and_clipboard();
}

void ImGuiBridge::begin_frame(b2Vec2 size, float pixel_ratio, const Fit& fit, Device device,
                              float elapsed_s) {
  ImGuiIO& io = ImGui::GetIO();
  pixel_ratio_ = pixel_ratio;
  // A window is a whole number of pixels, so at a fractional scale its ratio wavers as it is
  // resized. Desktops give scales in 120ths.
  const float font_ratio = std::round(120 * pixel_ratio) / 120;
  if (font_ratio != font_ratio_ || fit != surface_.fit || fonts_lack_letters()) {
    font_ratio_ = font_ratio;
    surface_.fit = fit;
    apply_theme(fit);
    load_fonts(fit, font_ratio);
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    font_texture_ = make_texture(renderer_, pixels, width, height);
  }
  io.DisplaySize = {size.x, size.y};
  // ImGui aborts on zero, and would take a key tapped during one slow frame for a key held down.
  io.DeltaTime = std::clamp(elapsed_s, 1e-6F, 0.1F);
  input_.deliver(io);
  ImGui::NewFrame();
  if (!surface_.has_dialog && device == Device::gamepad) imgui::drop_focus();
  surface_.device = device;
  surface_.targets.clear();
  surface_.has_dialog = false;
  surface_.focus = Surface::Focus::settled;
  finger_.scroll(elapsed_s);
  if (std::exchange(leaves_field_, false)) imgui::leave_field();
}

void ImGuiBridge::end_frame() {
  ImGui::Render();
  if (!finger_.offer_keyboard(input_)) leave_field();
  // While text input is on, an input method takes the keys that are shortcuts.
  if (is_typing() != (SDL_IsTextInputActive() == SDL_TRUE))
    is_typing() ? SDL_StartTextInput() : SDL_StopTextInput();
}

void ImGuiBridge::paint() {
  SDL_RenderSetScale(&renderer_, pixel_ratio_, pixel_ratio_);
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) draw(*data.CmdLists[i]);
  SDL_RenderSetClipRect(&renderer_, nullptr);
}

void ImGuiBridge::draw(const ImDrawList& list) {
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 box = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                        static_cast<int>(std::ceil(box.z - box.x)),
                        static_cast<int>(std::ceil(box.w - box.y))};
    if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
    SDL_RenderSetClipRect(&renderer_, &clip);
    const ImDrawVert* first = list.VtxBuffer.Data + command.VtxOffset;
    constexpr int stride = sizeof(ImDrawVert);
    auto* const picture = reinterpret_cast<SDL_Texture*>(command.GetTexID());
    SDL_RenderGeometryRaw(&renderer_, picture != nullptr ? picture : font_texture_.get(),
                          &first->pos.x, stride, reinterpret_cast<const SDL_Color*>(&first->col),
                          stride, &first->uv.x, stride,
                          list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                          list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
  }
}

bool ImGuiBridge::covers(b2Vec2 point) const {
  // A press anywhere else only closes the list or ends the typing.
  return imgui::is_popup_open() || is_typing() || imgui::window_takes_mouse_at({point.x, point.y});
}

bool ImGuiBridge::is_typing() const {
  return imgui::is_typing();
}

}  // namespace salvo
