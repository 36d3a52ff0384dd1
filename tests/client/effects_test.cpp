#include "client/effects/presentation.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/load.hpp"
#include "shared/text/figures.hpp"
#include "tests/client/fixtures.hpp"

using namespace throng;
using namespace throng::client;

namespace {

constexpr Vec2 window{1280, 720};

/// One player beside one Walker, stepped by hand.
struct Set {
    Settings settings;
    Presentation presentation{test_looks(), settings, built_in_content()};
    Scene scene;
    DefIndex walker = find_def(presentation.content->enemies, "walker");

    Set() {
        scene.arena.half_size = Vec2(3000);
        scene.run.phase = Phase::Combat;
        scene.players[0] = {.present = true, .hp = 100, .max_hp = 100};
        scene.enemies.push_back({7, {200, 0}, {}, {.kind = walker, .radius = 11}});
        pass(0.1f);
    }
    void happen(const std::vector<Event>& events) { present(presentation, scene, events, 0.001f, window); }
    void pass(float seconds) {
        for (int i = 0; i < rounded(seconds * 100); ++i) present(presentation, scene, {}, 0.01f, window);
    }
    Event at_walker(EventType type, int value = 0) const {
        return {.type = type, .subject = walker, .position = {200, 0}, .size = 11, .value = value, .body = 7};
    }
    long count(Particle::Kind kind) const {
        return std::ranges::count(presentation.particles.live(), kind, &Particle::kind);
    }
    bool heard(std::string_view sound) const {
        return std::ranges::count(presentation.cues, sound, &Cue::sound) > 0;
    }
    const Shape& enemy() const { return presentation.frame.bodies.crowd.at(0); }
};

} // namespace

TEST_CASE_METHOD(Set, "A hit flashes for 0.15 s, with a ring, sparks, a number and a sound") {
    happen({at_walker(EventType::EnemyHit, 15)});
    CHECK(enemy().flash > 0);
    CHECK(enemy().centre == Vec2(200, 0));
    CHECK(count(Particle::Ring) == 1);
    CHECK((count(Particle::Spark) == 2 || count(Particle::Spark) == 3));
    CHECK(presentation.numbers.live().at(0).damage == 15);
    CHECK(heard("hit"));
    pass(0.14f);
    CHECK(enemy().flash > 0);
    pass(0.02f);
    CHECK(enemy().flash == 0);
}

TEST_CASE_METHOD(Set, "A death leaves four to six shards and a collapsing ring") {
    happen({at_walker(EventType::EnemyDied)});
    CHECK(count(Particle::Mote) >= 4);
    CHECK(count(Particle::Mote) <= 6);
    CHECK(count(Particle::Collapse) == 1);
    pass(0.31f);
    CHECK(count(Particle::Collapse) == 0);
}

TEST_CASE_METHOD(Set, "A dash leaves an afterimage every 0.025 s at any frame rate") {
    const int frames = GENERATE(3, 6, 24);
    scene.players[0].motion.dash_left = 5;
    for (int i = 0; i < frames; ++i) {
        scene.players[0].motion.position.x += 65.f / static_cast<float>(frames);
        present(presentation, scene, {}, 0.1f / static_cast<float>(frames), window);
    }
    CHECK(count(Particle::Afterimage) >= 4);
    CHECK(count(Particle::Afterimage) <= 5);
}

TEST_CASE_METHOD(Set, "The camera kicks by the weight of the weapon, unless shake is off") {
    const auto [weapon, pixels] =
        GENERATE(table<const char*, float>({{"archer", 1}, {"cannoneer", 4}, {"geomancer", 8}}));
    const Content& content = *presentation.content;
    happen({{.type = EventType::Fired,
             .subject = content.weapons[find_def(content.weapons, weapon)].perk.abilities[0]}});
    CHECK(count(Particle::Spark) == 3);
    happen({});
    CHECK(presentation.frame.view.centre.x == Approx(-pixels).epsilon(0.01));
    settings.shake = 0;
    happen({});
    CHECK(presentation.frame.view.centre == Vec2(0));
}

TEST_CASE_METHOD(Set, "A cleared wave slows the effects to 0.4x for 0.8 s") {
    happen({{.type = EventType::StageCleared}});
    CHECK(presentation.frame.flash.a > 0);
    const double before = presentation.now;
    pass(1.8f);
    CHECK(presentation.now - before == Approx(0.8 * 0.4 + 1).margin(0.02));
}

TEST_CASE_METHOD(Set, "The vignette comes under 35% HP, and the pickup chime climbs through a streak") {
    scene.players[0].hp = 35;
    pass(1);
    CHECK(presentation.frame.vignette.a == 0);
    scene.players[0].hp = 34;
    pass(1);
    CHECK(presentation.frame.vignette.a > 50);

    const auto step_after = [&](float seconds) {
        pass(seconds);
        presentation.cues.clear();
        happen({{.type = EventType::Collected}});
        return std::ranges::find(presentation.cues, "coin", &Cue::sound)->step;
    };
    CHECK(step_after(1) == 0);
    CHECK(step_after(0.1f) == 1);
    CHECK(step_after(0.1f) == 2);
    CHECK(step_after(1) == 0);
}

TEST_CASE_METHOD(Set, "One switch stops every flash") {
    settings.flashing = false;
    happen({at_walker(EventType::EnemyHit, 1),
            {.type = EventType::StageCleared},
            {.type = EventType::Hurt, .value = 5}});
    CHECK(enemy().flash == 0);
    CHECK(presentation.frame.players.sprites.back().flash == 0);
    CHECK(presentation.frame.flash.a == 0);
    CHECK(presentation.frame.vignette.a == 0);
}

TEST_CASE_METHOD(Set, "A storm of events stays within the budgets, and hits together merge") {
    happen({at_walker(EventType::EnemyHit, 4), at_walker(EventType::EnemyHit, 5)});
    REQUIRE(presentation.numbers.live().size() == 1);
    CHECK(presentation.numbers.live()[0].damage == 9);

    Random random{3};
    std::vector<Event> storm(20000);
    for (Event& event : storm)
        event = {.type = static_cast<EventType>(random.below(count_of<EventType>)),
                 .seat = static_cast<Seat>(random.below(6)),
                 .subject = static_cast<DefIndex>(random.below(200)),
                 .position = random.in_disc(900),
                 .size = 200,
                 .value = 5};
    happen(storm);
    CHECK(presentation.particles.live().size() <= presentation.particles.budget * 5 / 4);
    CHECK(presentation.numbers.live().size() <= 2 * Numbers::budget);
    pass(3);
    CHECK(presentation.particles.live().empty());
}

TEST_CASE_METHOD(Set, "Small common enemies join the crowd, and those that must stand out do not") {
    const WorldFrame& frame = presentation.frame;
    CHECK(frame.bodies.crowd.size() == 1);
    EnemyTraits& traits = scene.enemies[0].traits;
    SECTION("an elite") {
        traits.elite = 1;
    }
    SECTION("a large one") {
        traits.radius = 22;
    }
    SECTION("a dotted one") {
        traits.kind = find_def(presentation.content->enemies, "blob");
    }
    happen({});
    CHECK(frame.bodies.crowd.empty());
    CHECK(std::ranges::count((traits.elite ? frame.threats : frame.bodies).sprites, Vec2(200, 0),
                             &Shape::centre) == 1);
}

TEST_CASE_METHOD(Set, "Chaff are dimmer than any other enemy, with a bright edge and gentle swells") {
    const DefIndex chaff = find_def(presentation.content->enemies, "chaff");
    for (std::uint32_t i = 0; i < 21 * 21; ++i)
        scene.enemies.push_back(
            {100 + i, Vec2(i % 21, i / 21) * 10.f + Vec2(-400, -100), {}, {.kind = chaff, .radius = 5}});
    std::vector<int> reds;
    for (scene.time = 0; scene.time < 5 * ticks_per_second; scene.time += 2) {
        happen({});
        const auto& tide = presentation.frame.tide.crowd;
        reds.push_back(tide.at(10 * 21 + 10).colour.r);
        CHECK(reds.back() < tide[0].colour.r);
        CHECK(tide[0].colour.r < enemy().colour.r * 2 / 3);
        // Never a flash.
        if (reds.size() > 1) CHECK(std::abs(reds.back() - reds[reds.size() - 2]) < 12);
    }
    CHECK(std::ranges::max(reds) - std::ranges::min(reds) > 15);
}

TEST_CASE_METHOD(Set, "A mass of chaff dies as one ripple, one count and one sound") {
    const DefIndex chaff = find_def(presentation.content->enemies, "chaff");
    happen(std::vector<Event>(
        300, {.type = EventType::EnemyDied, .subject = chaff, .position = {200, 0}, .size = 5}));
    CHECK(presentation.tide.streak == 300);
    CHECK(presentation.cues.size() == 1);
    CHECK(heard("surf"));
    pass(0.25f);
    CHECK(count(Particle::Ring) == 1);
    CHECK(count(Particle::Mote) == 0);
    CHECK(presentation.numbers.live().empty());
}

TEST_CASE_METHOD(Set, "A whole horde that appears, is hit and dies at once stays within the budgets") {
    Random random{4};
    std::vector<Event> events;
    for (const EventType type : {EventType::EnemyAppeared, EventType::EnemyHit, EventType::EnemyDied})
        for (std::uint32_t body = 0; body < 30000; ++body) {
            Event& event = events.emplace_back(at_walker(type, 3));
            event.position = random.in_disc(500);
            event.body = body;
        }
    const std::size_t ground = presentation.frame.ground.sprites.size();
    happen(events);
    const std::size_t budget = presentation.particles.budget;
    CHECK(presentation.particles.live().size() <= budget + 6);
    CHECK(presentation.frame.ground.sprites.size() == ground + budget / 8);
    CHECK(presentation.numbers.live().size() <= Numbers::budget);
    CHECK(presentation.cues.size() == 2);
}

TEST_CASE_METHOD(Set, "Crowded areas thin to outlines before they vanish") {
    const Content& content = *presentation.content;
    const DefIndex nova = content.weapons[find_def(content.weapons, "nova")].perk.abilities[0];
    happen(std::vector<Event>(100, {.type = EventType::Burst, .subject = nova, .size = 200}));
    pass(0.2f);
    std::vector<float> fills;
    for (const Shape& shape : presentation.frame.effects.forms)
        if (shape.trim == Trim::FourArcs) fills.push_back(shape.inside);
    REQUIRE(fills.size() > 10);
    CHECK(fills.size() < 100);
    CHECK(fills.front() > 0);
    CHECK(fills.back() == 0);
}

TEST_CASE("The view widens with the window up to 21:9") {
    CHECK(view_half_for({1280, 720}) == view_half_size);
    CHECK(view_half_for({2520, 1080}).x == Approx(1260));
    CHECK(view_half_for({5120, 1440}).x == widest_view_half_width);
    CHECK(view_half_for({1024, 768}).y == Approx(540));
}

TEST_CASE("Large numbers shorten") {
    CHECK(short_number(9999) == "9999");
    CHECK(short_number(12449) == "12.4K");
    CHECK(short_number(999700) == "1M");
}

TEST_CASE_METHOD(Set, "A front colours the bodies that it crosses, is counted, and swells in sound") {
    const DefIndex fire = presentation.content->reactions.at(0).ability;
    const Event patch{
        .type = EventType::Reacted, .subject = fire, .position = {200, 0}, .size = 60, .length = 20};
    const Colour plain = enemy().colour;
    happen({patch});
    CHECK(enemy().colour.g == Approx(standard_palette[Hue::Yellow].base.g).margin(20));
    CHECK(enemy().colour.g > 2 * plain.g);
    CHECK(count(Particle::Flare) > 1);
    REQUIRE(heard("roar"));
    const float first_gain = presentation.cues.back().gain;
    for (int step = 0; step < 10; ++step) {
        pass(0.05f);
        presentation.cues.clear();
        happen({patch});
    }
    CHECK(presentation.cues.back().gain > 2 * first_gain);
    CHECK(presentation.chains[0].bodies == 220);
    CHECK(enemy().colour == plain); // the band has passed, though the reaction goes on
    pass(1.1f);
    happen({patch});
    CHECK(enemy().colour.g > 2 * plain.g);
    CHECK(presentation.chains[0].bodies == 20);
}
