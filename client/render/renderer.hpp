#pragma once

#include "client/render/atlas.hpp"

#include <memory>

namespace throng::client {

/// Draws batches of shapes into the current OpenGL context.
class Renderer {
public:
    explicit Renderer(const Atlas& atlas);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Makes everything anew, as a context that was lost and restored needs.
    void load(const Atlas& atlas);
    /// Only a letter that has been baked since.
    void load(const Atlas& atlas, Cell cell);

    /// Starts a frame. `plain` drops shadows and patterned fills, for software rendering.
    void begin(int width_px, int height_px, bool plain);
    void draw_world(const WorldFrame& frame);
    void draw(const Batch& batch, const View& view, float seconds, bool shadows);

    int draw_calls() const; ///< since `begin`

    /// The most shapes that one call draws. The render benchmark's baseline sets it to 1.
    std::size_t shapes_per_call = 1 << 20;

    /// A crowd is drawn as points while none would be wider than this, or than the driver allows.
    float widest_point_px = 128;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng::client
