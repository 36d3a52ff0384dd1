#pragma once

#include "client/effects/presentation.hpp"
#include "shared/view/scene_source.hpp"

namespace throng::client {

/// Turns a scene source into a picture and its sounds, a frame at a time.
class Presenter {
public:
    Presenter(const Looks& looks, const Settings& settings) : looks_(&looks), settings_(&settings) {}

    void present(SceneSource& shown, float seconds, Vec2 window_px, const Aim& aim = {});

    /// The next frame starts a new picture.
    void clear();

    // Null until the first frame.
    SceneSource* source = nullptr;
    const Scene* scene = nullptr;
    std::unique_ptr<Presentation> presentation;

    std::vector<Event> events;                  ///< of this frame
    std::array<std::string, max_players> names; ///< of those who are or were in the run

private:
    const Looks* looks_;
    const Settings* settings_;
    std::shared_ptr<const Art> art_; ///< whose looks the presentation points at
};

} // namespace throng::client
