#pragma once

#include "tests/sim/playground.hpp"

namespace throng {

inline Vec2 any_place(const Arena& arena, Random& random) {
    const float x = random.between(-1, 1);
    return Vec2(x, random.between(-1, 1)) * (arena.half_size - player_body_radius);
}

/// An empty playground on one of `Content::maps`, with the player somewhere that its floor leaves them.
inline Playground on_map(DefIndex map, std::uint64_t seed, const std::string& mod = "") {
    Playground ground = Playground::empty(mod);
    Arena& arena = ground.world.arena = make_arena(*ground.world.content, map, Random{seed});
    Random& random = ground.world.spawn_random = Random{seed};
    Vec2& place = ground.me().motion.position;
    do place = arena.confined(any_place(arena, random), player_body_radius);
    while (arena.footing_at(place).drift != Vec2{});
    return ground;
}

} // namespace throng
