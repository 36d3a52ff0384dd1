#pragma once

#include "client/render/looks.hpp"
#include "client/settings/settings.hpp"

#include <memory>

struct SDL_Window;

namespace throng::client {

/// SDL, a window and its OpenGL 3.3 context. Throws a sentence if any cannot be had.
class Window {
public:
    /// With no display SDL can still draw, where nobody sees it, which serves screenshots and benchmarks.
    enum class Unseen : std::uint8_t { Refused, Allowed };

    /// A size of 0 suits the desktop.
    Window(int width, int height, Unseen unseen);

    SDL_Window* handle() const { return window_.get(); }
    Vec2 size_px() const;
    float pixels_per_point() const;
    bool minimised() const;

    void set_icon(const Looks& looks);
    void set_mode(WindowMode mode);
    void set_vsync(bool vsync);
    void show_frame();

    /// Of what has been drawn and not yet shown.
    void save_screenshot(const std::filesystem::path& file) const;

private:
    std::vector<unsigned char> read_pixels() const;

    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };
    Library library_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
    WindowMode mode_ = WindowMode::Windowed;
    std::optional<bool> vsync_;
};

} // namespace throng::client
