#include "shared/sim/systems/horde/formations.hpp"
#include "tests/sim/places.hpp"

#include <bitset>

using namespace throng;

namespace {

constexpr std::string_view no_fuse = "[rules]\ngap_fuse_speed = 0";

/// Whether the slowest player, starting where the real one stands, can stay untouched until the formation has
/// gone, without dashing and without straying by more than `roam`.
bool can_walk_through(Playground& ground, Vec2 roam) {
    constexpr int cell = 14;
    constexpr int side = 80;
    const Tick ticks_per_step =
        static_cast<Tick>(std::ceil(cell / stat_info(Stat::Speed).least * ticks_per_second));
    const Vec2 start = ground.me().position();
    const Arena& arena = ground.world.arena;
    const auto place_of = [&](int x, int y) {
        return start + Vec2(x - side / 2, y - side / 2) * float{cell};
    };
    std::array<std::bitset<side>, side> reachable{}, allowed{};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            allowed[y][x] = inside(place_of(x, y) - start, roam) &&
                            inside(place_of(x, y), arena.half_size - 13.f) &&
                            arena.is_open(place_of(x, y), 13);
    reachable[side / 2].set(side / 2);
    while (!ground.world.horde.formations.empty()) {
        const auto before = reachable;
        for (int y = 1; y + 1 < side; ++y)
            reachable[y] =
                (before[y] | before[y] << 1 | before[y] >> 1 | before[y - 1] | before[y + 1]) & allowed[y];
        for (Tick tick = 0; tick < ticks_per_step; ++tick) {
            ground.run(1);
            const Crowd& crowd = ground.world.horde.crowd;
            for (Row row = 0; row < crowd.rows() && tick % 2 == 0; ++row) {
                if (!inside(crowd.position(row) - start, roam + 60.f)) continue;
                const Vec2 at = (crowd.position(row) - start) / float{cell} + side / 2.f;
                for (int y = std::max(0, rounded(at.y) - 3); y < std::min(side, rounded(at.y) + 4); ++y)
                    for (int x = std::max(0, rounded(at.x) - 3); x < std::min(side, rounded(at.x) + 4); ++x)
                        if (reachable[y][x] && crowd.alive(row) &&
                            within(place_of(x, y), crowd.position(row),
                                   crowd.radius[row] + player_hurt_radius + cell / 2.f))
                            reachable[y].reset(x);
            }
        }
    }
    return std::ranges::any_of(reachable, [](const auto& strip) { return strip.any(); });
}

/// Starts it, and returns its heading and the middle of its gap where that passes the origin.
std::pair<Vec2, Vec2> send_wall(Playground& ground, std::string_view id) {
    REQUIRE(start_formation(ground.world, find_def(ground.world.content->formations, id), {}));
    const Formation& wall = ground.world.horde.formations.back();
    const Vec2 heading = wall.members[0].heading, across = perpendicular(heading);
    return {heading, across * (dot(wall.members[0].start, across) +
                               ground.world.content->formations[wall.def].gap / 2)};
}

} // namespace

TEST_CASE("each formation's gap can be reached on foot") {
    REQUIRE(built_in_content()->formations.size() == 12);
    const auto def = static_cast<DefIndex>(GENERATE(range(0, 12)));
    INFO(built_in_content()->formations.at(def).id);
    const Playground bare = Playground::empty(std::string(no_fuse));
    const auto formation_from = [&](std::uint64_t seed) {
        Playground ground = bare;
        ground.world.spawn_random = Random{seed};
        REQUIRE(start_formation(ground.world, def, {}));
        return ground;
    };
    int caught_standing = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Playground walking = formation_from(seed);
        REQUIRE(walking.world.horde.crowd.count() > 40);
        // The box is far smaller than the formation, so the only way is through it.
        CHECK(can_walk_through(walking, {480, 480}));
        Playground standing = formation_from(seed);
        caught_standing += can_walk_through(standing, {}) ? 0 : 1;
    }
    CHECK(caught_standing > 0);
}

TEST_CASE("no map's terrain bars the way through a formation") {
    const auto map = static_cast<DefIndex>(GENERATE(range(0, 7)));
    REQUIRE(built_in_content()->maps[map].ground() == Ground::Field);
    int started = 0;
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        const Playground place = on_map(map, seed + std::uint64_t{10} * map, std::string(no_fuse));
        for (DefIndex def = 0; def < 12; ++def) {
            INFO(built_in_content()->maps[map].id << ", seed " << seed << ", "
                                                  << built_in_content()->formations[def].id);
            Playground ground = place;
            ground.world.spawn_random = Random{seed * 100 + def};
            if (!start_formation(ground.world, def, ground.me().position())) continue;
            ++started;
            CHECK(can_walk_through(ground, {520, 520}));
        }
    }
    CHECK(started >= 6);
}

TEST_CASE("threading a gap blows the line up from there outward, and each who follows is paid more") {
    Playground ground = Playground::empty("", 2);
    World& world = ground.world;
    world.demand.group_size = 100;
    world.demand.gold_per_kill = 1;
    const auto [heading, gap] = send_wall(ground, "legion");
    const int marchers = world.horde.crowd.count();
    CHECK(marchers > 2000);
    world.players[0].motion.position = gap;
    world.players[1].motion.position = gap + heading * 400.f;
    const float before = ground.me().gold;
    for (int tick = 0; tick < 600 && ground.count(EventType::Threaded) == 0; ++tick) ground.run(1);
    const float first_pay = ground.me().gold - before;
    CHECK(first_pay == Approx(100 * world.rules.formations.pay_seconds));

    ground.run(to_ticks(1));
    const Crowd& crowd = world.horde.crowd;
    CHECK(crowd.count() > marchers / 4);
    for (Row row = 0; row < crowd.rows(); ++row)
        REQUIRE((!crowd.alive(row) || !within(crowd.position(row), gap, 400)));
    world.players[1].motion.position = gap;
    ground.run(to_ticks(2));
    CHECK(crowd.count() == 0);
    CHECK(world.run.kills == marchers);
    CHECK(ground.me().gold - before == Approx(3 * first_pay));
}

TEST_CASE("a captain is open only from behind, and its death turns the formation on the horde") {
    Playground ground = Playground::empty(
        test_weapon("{ cooldown = 0.2, target = 'self', carrier = 'area', size = 30, damage = 9000 }"));
    World& world = ground.world;
    const Vec2 heading = send_wall(ground, "phalanx").first;
    const Handle captain = world.horde.formations[0].captain;
    const auto stand_by_captain = [&](float side) {
        for (int tick = 0; tick < 30 && world.horde.holds(captain); ++tick) {
            ground.me().motion.position = ground.position(captain) + heading * (side * 20);
            ground.run(1);
        }
    };
    ground.run(to_ticks(3));
    stand_by_captain(1);
    REQUIRE(world.horde.holds(captain));
    CHECK(ground.wounds(captain) == 0);
    const Handle bystander = ground.spawn(ground.position(captain) - heading * 200.f);
    stand_by_captain(-1);
    REQUIRE(!world.horde.holds(captain));
    ground.me().kit.build.weapons.clear();
    refit(world, ground.me());
    ground.run(30);
    CHECK(ground.count(EventType::FormationTurned) == 1);
    const long hits = ground.count(EventType::Hurt);
    ground.run(to_ticks(6));
    CHECK(ground.count(EventType::Hurt) == hits);
    CHECK(!world.horde.holds(bystander));
}
