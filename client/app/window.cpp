#include "client/app/window.hpp"

#include "client/input/steam_deck.hpp"
#include "client/render/opengl.hpp"
#include "shared/base/errors.hpp"
#include "shared/platform/files.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>

namespace throng::client {
namespace {

[[noreturn]] void no_opengl() {
    if (in_browser)
        throw Failure(tr_later("This browser has refused Throng its WebGL 2 graphics. Close other tabs that "
                               "use them, or restart the browser."));
    throw Failure(tr_later("Throng needs OpenGL 3.3, which this display does not offer ({cause}); install or "
                           "update its graphics driver.",
                           SDL_GetError()));
}

} // namespace

Window::Library::Library() {
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0)
        throw std::runtime_error(
            fmt::format("There is no display to open a window on ({}).", SDL_GetError()));
}

Window::Library::~Library() {
    SDL_Quit();
}

Window::Window(int width, int height, Unseen unseen)
    : window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
    if (unseen == Unseen::Refused && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen")
        throw std::runtime_error("There is no display to open a window on; start Throng from a desktop.");
    if (width == 0) {
        SDL_Rect desktop{};
        SDL_GetDisplayUsableBounds(0, &desktop);
        const int steps = std::max(std::min(desktop.w / 16, desktop.h / 9) * 5 / 6, 80);
        width = steps * 16;
        height = steps * (on_steam_deck() ? 10 : 9);
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, in_browser ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        in_browser ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_.reset(SDL_CreateWindow("Throng", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!window_) no_opengl();
    if (!in_browser) SDL_SetWindowMinimumSize(handle(), 640, 360);
    context_.reset(SDL_GL_CreateContext(handle()));
    if (!context_) no_opengl();
}

Vec2 Window::size_px() const {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(handle(), &width, &height);
    return {std::max(width, 1), std::max(height, 1)};
}

float Window::pixels_per_point() const {
    int width = 0;
    SDL_GetWindowSize(handle(), &width, nullptr);
    return size_px().x / static_cast<float>(std::max(width, 1));
}

bool Window::minimised() const {
    // A page knows better than SDL, which misses how it was when it loaded.
    return !in_browser && (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

void Window::set_icon(const Looks& looks) {
    constexpr int side = Atlas::cell_px;
    const Look& look = looks.of(Family::Enemy, "unknown");
    std::vector<Colour> pixels;
    for (int i = 0; i < side * side; ++i) {
        const std::uint8_t* distances = looks.atlas().texel(look.cell, i % side, i / side);
        const auto cover = [&](int channel) { return 0.5f - (distances[channel] - 127.5f) / 10; };
        pixels.push_back(faded(blended(standard_palette[look.hue].base, ink, cover(3)), cover(0)));
    }
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> icon(
        SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), side, side, 32, side * 4, SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface);
    SDL_SetWindowIcon(handle(), icon.get());
}

void Window::set_mode(WindowMode mode) {
    static constexpr std::array<Uint32, count_of<WindowMode>> flags{0, SDL_WINDOW_FULLSCREEN_DESKTOP,
                                                                    SDL_WINDOW_FULLSCREEN};
    if (in_browser || mode == mode_) return;
    mode_ = mode;
    SDL_DisplayMode desktop{};
    if (SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(handle()), &desktop) == 0)
        SDL_SetWindowDisplayMode(handle(), &desktop);
    SDL_SetWindowFullscreen(handle(), flags[index_of(mode)]);
}

void Window::set_vsync(bool vsync) {
    if (!in_browser && vsync_ != vsync) SDL_GL_SetSwapInterval(vsync ? 1 : 0);
    vsync_ = vsync;
}

void Window::show_frame() {
    SDL_GL_SwapWindow(handle());
}

std::vector<unsigned char> Window::read_pixels() const {
    const int width = rounded(size_px().x), height = rounded(size_px().y);
    const std::ptrdiff_t row = width * 3;
    std::vector<unsigned char> pixels(row * height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(pixels.begin() + y * row, pixels.begin() + (y + 1) * row,
                         pixels.end() - (y + 1) * row);
    return pixels;
}

void Window::save_screenshot(const std::filesystem::path& file) const {
    std::string png;
    stbi_write_png_to_func(
        [](void* out, void* bytes, int count) {
            static_cast<std::string*>(out)->append(static_cast<char*>(bytes), count);
        },
        &png, rounded(size_px().x), rounded(size_px().y), 3, read_pixels().data(), 0);
    write_file_atomically(file, png);
}

} // namespace throng::client
