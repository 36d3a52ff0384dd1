#include "client/ui/imgui_input.hpp"

#include "client/ui/clipboard.hpp"
#include <SDL.h>
#include <imgui.h>
#include <utility>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace throng::client {

namespace {

/// A stalled frame counts for no more, or a key that was only tapped would repeat as if held.
constexpr float longest_counted_frame = 0.05f;

/// Shortcuts go by the letter on the key, or on a keyboard with another script, by its place. One version of
/// the backend reads the first and another the second, so both are set.
void go_by_letter(SDL_Keysym& key) {
    const bool is_in_a_letters_place = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    if (key.sym >= SDLK_a && key.sym <= SDLK_z)
        key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
    else if (is_in_a_letters_place && key.sym > SDLK_DELETE && key.sym < SDLK_SCANCODE_MASK)
        key.sym = SDLK_a + (key.scancode - SDL_SCANCODE_A);
    else if (is_in_a_letters_place)
        key.scancode = SDL_SCANCODE_UNKNOWN;
}

const char* pasted_text(void* /*user_data*/) {
    static std::string line;
    return (line = clipboard_on_one_line()).c_str();
}

} // namespace

ImGuiInput::ImGuiInput(SDL_Window* window) : window_(window) {
    ImGui_ImplSDL2_InitForOpenGL(window, nullptr);
    ImGui::GetIO().GetClipboardTextFn = pasted_text;
}

ImGuiInput::~ImGuiInput() {
    ImGui_ImplSDL2_Shutdown();
}

void ImGuiInput::handle(SDL_Event event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) go_by_letter(event.key.keysym);
    if (event.type == SDL_MOUSEMOTION) {
        pointer_ = Vec2(event.motion.x, event.motion.y);
        event.motion.x = static_cast<int>(pointer_.x * pixels_per_point_);
        event.motion.y = static_cast<int>(pointer_.y * pixels_per_point_);
    }
#if IMGUI_VERSION_NUM < 18700
    // It only samples the keys, and would miss a tap or a Ctrl+V shorter than a frame.
    if (event.type == SDL_KEYUP) return releases_.push_back(event);
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_KEYDOWN) ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
#else
    ImGui_ImplSDL2_ProcessEvent(&event);
#endif
}

void ImGuiInput::begin_frame(Vec2 window_px) {
    int width = 0;
    SDL_GetWindowSize(window_, &width, nullptr);
    pixels_per_point_ = window_px.x / static_cast<float>(std::max(width, 1));
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::min(io.DeltaTime, longest_counted_frame);
    const Vec2 pointer_px = pointer_ * pixels_per_point_;
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = {pointer_px.x, pointer_px.y};
#else
    io.AddMousePosEvent(pointer_px.x, pointer_px.y);
#endif
    io.DisplaySize = {window_px.x, window_px.y};
    io.DisplayFramebufferScale = {1, 1};
}

void ImGuiInput::end_frame() {
    for (const SDL_Event& release : std::exchange(releases_, {})) ImGui_ImplSDL2_ProcessEvent(&release);
}

} // namespace throng::client
