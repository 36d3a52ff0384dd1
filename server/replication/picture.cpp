#include "server/replication/picture.hpp"

#include "shared/sim/observe.hpp"

namespace throng {
namespace {

/// A tumbling enemy is slowing down, so a track at its coming average speed lasts longer than one at its
/// present.
constexpr float tumble_speed_share = 0.8f;

} // namespace

void Picture::capture(const World& world) {
    tick = world.tick;
    time = world.time;
    sight = world.arena.sight();
    records.run = view_of_run(world);
    for (Seat seat = 0; seat < max_players; ++seat)
        records.players[seat] = view_of_player(world, world.players[seat]);

    for (std::size_t index = 0; index < layers.size(); ++index) {
        const auto layer = static_cast<Layer>(index);
        std::vector<Slot>& slots = layers[index];
        slots.resize(slot_count(world, layer));
        Body body;
        for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
            const bool alive = read_body(world, layer, slot, body);
            const Traits& traits = body.traits;
            const bool attached = layer == Layer::Zones && traits.status != 0;
            const bool always_seen =
                alive && (attached || is_seen_from_anywhere(*world.content, layer, traits));
            if (layer == Layer::Enemies && (traits.status & Tumbling)) body.velocity *= tumble_speed_share;
            slots[slot] = {body.position, body.velocity, traits, extent_of(layer, traits),
                           alive,         always_seen};
        }
    }
}

} // namespace throng
