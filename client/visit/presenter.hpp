#pragma once

#include "client/effects/presentation.hpp"
#include "shared/view/scene_source.hpp"

namespace throng::client {

/// Turns a scene source into a picture and its sounds, a frame at a time.
class Presenter {
public:
    Presenter(const Looks& looks, const Settings& settings) : looks_(&looks), settings_(&settings) {}

    void present(SceneSource& source, float seconds, Vec2 window_px);

    /// The next frame starts a new picture.
    void clear();

    // Null until the first frame.
    const Scene* scene = nullptr;
    std::unique_ptr<Presentation> presentation;

    std::vector<Event> events; ///< of this frame

private:
    const Looks* looks_;
    const Settings* settings_;
};

} // namespace throng::client
