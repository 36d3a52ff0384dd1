#include "client/app/window.hpp"
#include "client/render/opengl.hpp"
#include "client/render/renderer.hpp"
#include "client/render/shadows.hpp"
#include "shared/math/random.hpp"
#include "tests/client/fixtures.hpp"

using namespace throng;
using namespace throng::client;

namespace {

using Pixels = std::vector<unsigned char>;

/// A real window, with one unit of the world to a pixel.
struct Easel {
    Window window{640, 360, Window::Unseen::Allowed};
    Renderer renderer{test_looks().atlas()};
    WorldFrame frame{.view = {{1000, -500}, window.size_px() / 2.f}, .arena_half = Vec2(3000), .seconds = 3};
    bool plain = false;

    Shape& add(const Look& look, Vec2 from_middle, float radius, Vec2 axis = {1, 0}) {
        return frame.bodies
            .in_crowd(look.cell, frame.view.centre + from_middle, radius, standard_palette[look.hue],
                      look.fill, axis)
            .rimmed(ink, 1.1f);
    }
    Pixels picture() {
        const int width = rounded(window.size_px().x), height = rounded(window.size_px().y);
        renderer.begin(width, height, plain);
        renderer.draw_world(frame);
        Pixels pixels(static_cast<std::size_t>(width * height * 4));
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        REQUIRE(glGetError() == GL_NO_ERROR);
        return pixels;
    }
    Pixels picture_as_sprites() {
        std::swap(frame.bodies.crowd, frame.bodies.sprites);
        Pixels pixels = picture();
        std::swap(frame.bodies.crowd, frame.bodies.sprites);
        return pixels;
    }
};

/// How many channels of all pixels differ by more than `tolerance`.
int differences(const Pixels& one, const Pixels& other, int tolerance) {
    int count = 0;
    for (std::size_t i = 0; i < one.size(); ++i) count += std::abs(one[i] - other[i]) > tolerance;
    return count;
}

const Look& walker_look() {
    return test_looks().of(Family::Enemy, "walker");
}

} // namespace

TEST_CASE_METHOD(Easel, "A crowd looks like the same bodies drawn as sprites") {
    plain = GENERATE(false, true);
    // Small bodies are read unfiltered, which moves their edges by a fraction of a pixel.
    const auto [radius, tolerance] = GENERATE(table<float, int>({{5, 48}, {9, 48}, {16, 16}}));
    INFO("radius " << radius << ", plain " << plain);
    const Pixels floor = picture();
    std::vector<const Look*> looks;
    for (const auto& [name, look] : test_looks().table(Family::Enemy))
        if (look.fill.is_simple()) looks.push_back(&look);

    // The outermost have their middles beyond the edges of the screen.
    Random random{5};
    const Vec2 corner = frame.view.half + radius / 3;
    for (int i = 0; i < 13 * 8; ++i) {
        const Vec2 at = corner * (Vec2(i % 13, i / 13) / Vec2(6, 3.5f) - 1.f);
        Shape& shape = add(*looks[i % looks.size()], at, radius, random.direction());
        const float gait = random.between(-0.05f, 0.05f);
        shape.half *= Vec2(1 + gait, 1 - gait);
        shape.flash = i % 5 == 0 ? 200 : 0;
    }
    const Pixels crowd = picture(), sprites = picture_as_sprites();
    const int painted = differences(sprites, floor, tolerance);
    REQUIRE(painted > 1000);
    CHECK(differences(crowd, sprites, tolerance) <= painted / 500);
}

TEST_CASE_METHOD(Easel, "A crowd's fill stays upright as a body turns") {
    Shape& shape = add(walker_look(), {}, 30, unit_at(2));
    shape.fill = {Fill::Linear, Fill::Mix};
    shape.second = rgb(0x00ffff);
    CHECK(differences(picture(), picture_as_sprites(), 40) == 0);
}

TEST_CASE_METHOD(Easel, "A crowd too large for points is drawn as sprites") {
    add(walker_look(), {}, 30, unit_at(1));
    CHECK(differences(picture(), picture_as_sprites(), 0) > 0);
    renderer.widest_point_px = 63;
    CHECK(differences(picture(), picture_as_sprites(), 0) == 0);
}

TEST_CASE_METHOD(Easel, "Only the edge of a dense crowd casts shadows, and the picture is the same") {
    for (int i = 0; i < 30 * 22; ++i) add(walker_look(), Vec2(i % 30 - 15, i / 30 - 11) * 14.f, 13);
    add(walker_look(), {280, 0}, 13);
    std::vector<Shape> casters;
    find_shadow_casters(frame.bodies.crowd, frame.view, casters);
    CHECK(casters.size() < frame.bodies.crowd.size() / 2);

    // A shadow takes 14 levels from the floor, and a flat fill leaves nothing else to differ.
    for (Shape& shape : frame.bodies.crowd) shape.fill = {};
    renderer.widest_point_px = 0;
    const Pixels shadowed = picture();
    CHECK(differences(shadowed, picture_as_sprites(), 4) == 0);
    plain = true;
    CHECK(differences(shadowed, picture(), 4) > 1000);
}
