#include "client/visit/shared_view.hpp"

#include "shared/view/framing.hpp"

namespace throng::client {
namespace {

/// Between a player and the edge, to see what is coming past the panels in the corners.
constexpr Vec2 view_margin{480, 290};
constexpr float tether_stretch = 140, strongest_pull = 1.7f;

std::uint8_t own_seats(const Scene& scene, bool with_fallen) {
    std::uint8_t seats = 0;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (const PlayerView& player = scene.players[seat];
            scene.is_own(seat) && player.present && player.voter && (with_fallen || !player.down))
            seats |= 1 << seat;
    return seats;
}

Vec2 widest_spread(Vec2 half) {
    const Vec2 room = half * widest_zoom - view_margin;
    return {std::max(room.x, tether_stretch), std::max(room.y, tether_stretch)};
}

} // namespace

std::uint8_t seats_in_view(const Scene& scene, Vec2 half) {
    const std::uint8_t all = own_seats(scene, true), standing = own_seats(scene, false);
    if (all == 0) return 1 << scene.self;
    return standing == 0 ||
                   inside(spread_of(scene.players, all).half_size, widest_spread(half) + tether_stretch)
               ? all
               : standing;
}

Aim aim_at(const Scene& scene, std::uint8_t seats, Vec2 half) {
    const Spread spread = spread_of(scene.players, seats);
    const Vec2 zoom = (spread.half_size + view_margin) / half;
    return {spread.centre,
            std::has_single_bit(seats) ? 1 : std::clamp(std::max(zoom.x, zoom.y), 1.f, widest_zoom)};
}

Vec2 strain_on(const Scene& scene, Seat seat, Vec2 half) {
    const std::uint8_t standing = own_seats(scene, false);
    if (!(standing >> seat & 1) || scene.arena.is_one_screen()) return {};
    const Spread spread = spread_of(scene.players, standing);
    const Vec2 offset = scene.players[seat].motion.position - spread.centre,
               free = widest_spread(half) - tether_stretch / 2;
    Vec2 strain{};
    for (int axis = 0; axis < 2; ++axis)
        strain[axis] = std::copysign(
            std::clamp((std::abs(offset[axis]) - free[axis]) / (tether_stretch / 2), 0.f, strongest_pull),
            offset[axis]);
    return strain;
}

Vec2 tethered(Vec2 move, Vec2 strain) {
    for (int axis = 0; axis < 2; ++axis) {
        const float outward = std::copysign(1.f, strain[axis]), taut = std::abs(strain[axis]);
        if (taut > 0) move[axis] = outward * std::min(move[axis] * outward, 1 - taut);
    }
    return limited(move, 1);
}

} // namespace throng::client
