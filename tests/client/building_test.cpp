#include "shared/sim/state/prices.hpp"
#include "tests/client/hands.hpp"

using namespace throng;
using namespace throng::client;

namespace {

struct Builder : Hands {
    Builder()
        : Hands({.venue = Venue{Venue::Kind::Solo}, .setup = RunSetup{.mode = Mode::Bastion, .seed = 1}}) {
        reach("combat");
    }

    /// Waits for the cell to hold that building, or with no id, none.
    bool sees(Vec2 cell, std::string_view id) {
        return until(
            [&] {
                const FixtureBody* building = building_at(visit().content(), scene().fixtures, cell);
                return (building ? visit().content().fixtures[building->traits.def].id : "") == id;
            },
            5);
    }
};

} // namespace

TEST_CASE_METHOD(Builder, "The keyboard builds and sells on the cell underfoot") {
    const Vec2 cell = scene().me().motion.position;
    tap(SDL_SCANCODE_E);
    CHECK(sees(cell, "tower"));
    for (const SDL_Scancode key : {SDL_SCANCODE_G, SDL_SCANCODE_G, SDL_SCANCODE_E}) tap(key);
    CHECK(sees(cell, ""));
    for (const SDL_Scancode key : {SDL_SCANCODE_TAB, SDL_SCANCODE_E}) tap(key);
    CHECK(sees(cell, "wall"));
}

TEST_CASE_METHOD(Builder, "A gamepad chooses with the right stick and builds with A") {
    plug_in_pad();
    for (const int lean : {SDL_JOYSTICK_AXIS_MAX, 0}) tilt(SDL_CONTROLLER_AXIS_RIGHTY, lean);
    tap(SDL_CONTROLLER_BUTTON_A);
    CHECK(sees(scene().me().motion.position, "slowing_field"));
}

TEST_CASE_METHOD(Builder, "The mouse builds on the cell that it points at, without steering") {
    const Vec2 stood = scene().me().motion.position;
    const Vec2 toolbar_top{600, 44};
    const Vec2 right_of_base{320 + 96 * 320 / visit().presentation->frame.view.half.x, 180};
    for (const Vec2 at : {toolbar_top, right_of_base})
        for (const bool down : {true, false}) mouse_button(at, down);
    CHECK(sees({96, 0}, "wall"));
    CHECK(scene().me().motion.position == stood);
}
