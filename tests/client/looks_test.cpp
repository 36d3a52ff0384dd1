#include "client/audio/synth.hpp"
#include "client/render/looks.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/load.hpp"
#include "shared/content/maps.hpp"
#include "tests/client/fixtures.hpp"

#include <set>

using namespace throng;
using namespace throng::client;

namespace {

float body_at(std::string_view drawing, Vec2 point) {
    return distances_at(parse_silhouette(drawing, [](std::string_view) { return "circle 5 0 1"; }), point)[0];
}

/// Which texels of the cell are inside the body: its outline without colour or detail.
std::vector<bool> outline_of(const Atlas& atlas, Cell cell) {
    std::vector<bool> filled;
    for (int y = 0; y < Atlas::cell_px; ++y)
        for (int x = 0; x < Atlas::cell_px; ++x) filled.push_back(*atlas.texel(cell, x, y) < 128);
    return filled;
}

} // namespace

TEST_CASE("Silhouettes are true distances, through every operator") {
    CHECK(body_at("circle 0 0 4", {7, 0}) == Approx(3));
    CHECK(body_at("box 0 0 4 2 0 90", {0, 7}) == Approx(3).margin(1e-3));
    CHECK(body_at("poly 0 -2 -2 2 -2 2 2 -2 2", {0, 0}) == Approx(-2));
    CHECK(body_at("arc 0 0 5 1 0 90", {0, 5}) == Approx(-1).margin(1e-3));
    CHECK(body_at("arc 0 0 5 1 0 90", {-5, 0}) > 5);
    CHECK(body_at("circle 0 0 4; cut circle 0 0 2", {0, 0}) == Approx(2));
    CHECK(body_at("circle 0 0 1; ink circle 6 0 2", {6, 0}) == Approx(5));
    CHECK(body_at("both line 1 2 0 6 4", {-6, 4}) == Approx(-1).margin(1e-3));
    CHECK(body_at("around 4 circle 5 0 1", {0, -5}) == Approx(-1).margin(1e-3));
    CHECK(body_at("use dot 0 1 2 90", {0, 11}) == Approx(-2).margin(1e-2));
    CHECK(body_at("Circle\u00a00\t0\r\n4", {7, 0}) == Approx(3));
    CHECK_THROWS_WITH(body_at("circle 1 2", {}),
                      Catch::Matchers::StartsWith("Cannot draw 'circle 1 2'. Write 'circle x y r'"));
}

TEST_CASE("Every built-in definition has a look of its own") {
    const Content& content = *built_in_content();
    const Looks& looks = test_looks();
    const auto check = [&](Family family, const auto& table) {
        std::set<std::vector<bool>> outlines{outline_of(looks.atlas(), looks.of(family, "unknown").cell)};
        for (const Named& def : table) {
            INFO(def.id);
            const Look* look = looks.find(family, def.look);
            REQUIRE(look);
            CHECK(outlines.insert(outline_of(looks.atlas(), look->cell)).second);
            const bool hostile = family >= Family::Enemy && family <= Family::Modifier;
            CHECK(is_danger(look->hue) == hostile);
        }
    };
    check(Family::Weapon, content.weapons);
    check(Family::Item, content.items);
    check(Family::Upgrade, content.upgrades);
    check(Family::Class, content.classes);
    check(Family::Character, content.characters);
    check(Family::Enemy, content.enemies);
    check(Family::Elite, content.elites);
    check(Family::Hazard, content.hazards);
    check(Family::Modifier, content.modifiers);
    check(Family::Fixture, content.fixtures);
    check(Family::Map, content.maps);
    check(Family::Augment, content.augments);
    check(Family::Reaction, content.reactions);
    check(Family::Tag, content.tags);
    // A fork is a badge on its weapon's icon, so it need only differ from the other fork.
    for (const WeaponDef& weapon : content.weapons) {
        std::vector<ForkDef> forks;
        forks.reserve(weapon.forks.size());
        for (const DefIndex fork : weapon.forks) forks.push_back(content.forks[fork]);
        check(Family::Fork, forks);
    }
}

TEST_CASE("A mod's ability takes the look and sound of its carrier") {
    const AttackLook attack = test_looks().attack({.look = "modded", .delivery = Delivery::Beam});
    CHECK(attack.body == test_looks().find(Family::Shot, "beam"));
    CHECK(attack.sound == "laser");
    CHECK(&test_looks().of(Family::Enemy, "modded") == test_looks().find(Family::Enemy, "unknown"));
}

TEST_CASE("Every sound that a look names exists, is audible and ends at rest") {
    const auto& effects = built_in_art()->sounds;
    for (std::size_t family = 0; family < count_of<Family>; ++family)
        for (const auto& [name, look] : test_looks().table(static_cast<Family>(family))) {
            INFO(name);
            CHECK((look.sound.empty() || effects.contains(look.sound)));
        }
    for (const auto& entry : effects) {
        INFO(entry.first);
        const Samples samples = synthesise_effect(entry.second).front();
        CHECK(std::ranges::max(samples) > 0.02f);
        CHECK(std::abs(samples.back()) < 0.002f);
    }
}
