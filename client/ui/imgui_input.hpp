#pragma once

#include "shared/math/vec.hpp"
#include <SDL_events.h>
#include <vector>

namespace throng::client {

/// Dear ImGui's SDL backend, with what differs between its versions evened out. The pointer is given in
/// pixels, which on a dense display are not the window's points.
class ImGuiInput {
public:
    /// Dear ImGui's context must outlive it.
    explicit ImGuiInput(SDL_Window* window);
    ~ImGuiInput();
    ImGuiInput(const ImGuiInput&) = delete;
    ImGuiInput& operator=(const ImGuiInput&) = delete;

    void handle(SDL_Event event);
    /// Before `ImGui::NewFrame`, and after `ImGui::Render`.
    void begin_frame(Vec2 window_px);
    void end_frame();

    float pixels_per_point() const { return pixels_per_point_; }

private:
    SDL_Window* window_;
    std::vector<SDL_Event> releases_;
    Vec2 pointer_{-1, -1}; ///< in points
    float pixels_per_point_ = 1;
};

} // namespace throng::client
