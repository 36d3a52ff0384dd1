#include "tests/client/hands.hpp"

#include <fmt/core.h>

using namespace throng;
using namespace throng::client;

namespace {

constexpr Vec2 over_the_grid{110, 200};

std::string mod_with_weapons(int count) {
    std::string mod = "format = 1\n";
    for (int i = 0; i < count; ++i)
        mod += fmt::format(
            "[weapon.extra_{0}]\nname = 'Extra {0}'\nprice = 9\nability = [{{ cooldown = 1, damage = 1 }}]\n",
            i);
    return mod;
}

/// The collection's first tab, with this many more weapons.
struct Collection : Hands {
    explicit Collection(int extra_weapons = 200) : Hands({}, mod_with_weapons(extra_weapons)) {
        choose("collection");
        reach("collection");
    }
    int focused_entry() { return std::stoi(ui().focus().substr(std::string_view("entry ").size())); }
    int entry_under_pointer() {
        wait(0.4);
        point_at(over_the_grid);
        return focused_entry();
    }
    int entries_in_a_row() {
        press(Down);
        const int entries = focused_entry();
        press(Up);
        return entries;
    }
};

} // namespace

TEST_CASE("A list's entries keep their size when a mod adds hundreds") {
    const Rect few = Collection(0).ui().focus_rect();
    const Rect many = Collection(200).ui().focus_rect();
    CHECK(many.h == few.h);
    CHECK(many.w > 0.9f * few.w);
}

TEST_CASE_METHOD(Collection, "A list follows the focus to entries that were out of sight") {
    const int row = entries_in_a_row();
    for (int i = 0; i < 12; ++i) {
        press(Down);
        wait(0.05);
    }
    wait(0.4);
    CHECK(focused_entry() == 12 * row);
    CHECK(ui().canvas.page().contains(ui().focus_rect().centre()));
}

TEST_CASE_METHOD(Collection, "A list scrolls by the wheel, by dragging and by the right stick") {
    const int row = entries_in_a_row();
    const int first = entry_under_pointer();
    const float pitch_px = (ui().focus_rect().h + space::tight) * ui().canvas.unit_px();

    SECTION("wheel") {
        turn_wheel(-3);
        wait(0.4);
        CHECK(focused_entry() == first + 2 * row);
        CHECK(entry_under_pointer() == first + 2 * row);
        turn_wheel(30);
        CHECK(entry_under_pointer() == first);
    }
    SECTION("drag") {
        const Vec2 from = over_the_grid + Vec2(0, pitch_px), to = over_the_grid - Vec2(0, pitch_px);
        mouse_button(from, true);
        point_at(to);
        mouse_button(to, false);
        CHECK(entry_under_pointer() == first + 2 * row);
    }
    SECTION("stick") {
        plug_in_pad();
        tilt(SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
        // The pointer is no measure here: the list may stop anywhere, with a gap beneath it.
        const std::string name = fmt::format("entry {}", first);
        CHECK(until([&] { return std::ranges::count(ui().widgets(), name, &Canvas::Named::name) == 0; }));
        CHECK(focused_entry() > first + row);
    }
}

TEST_CASE_METHOD(Collection, "The focus stays in a list that scrolls far in each slow frame") {
    const int row = entries_in_a_row();
    plug_in_pad();
    tilt(SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    // Frames of several lengths, so that entries leave from several heights.
    for (Uint32 milliseconds = 10; milliseconds <= 150; milliseconds += 10) {
        SDL_Delay(milliseconds);
        frame();
        CAPTURE(milliseconds, ui().focus());
        REQUIRE(ui().focus().starts_with("entry "));
    }
    CHECK(focused_entry() > row);
}

TEST_CASE_METHOD(Collection, "Scrolling leaves the focus on an entry that can be seen") {
    const Rect first = ui().focus_rect();
    plug_in_pad();
    tilt(SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    REQUIRE(until([&] { return focused_entry() > 0; }));
    tilt(SDL_CONTROLLER_AXIS_RIGHTY, 0);
    wait(0.6);
    CHECK(until([&] { return ui().focus_rect().centre().y > first.y - space::tight; }));
}
