#include "server/replication/picture.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/view/observe.hpp"

#include <bit>

namespace throng {
namespace {

/// A tumbling enemy is slowing down, so a track at its coming average speed lasts longer than one at its
/// present.
constexpr float tumble_speed_share = 0.8f;

/// A change to any one trait always changes it.
template <class Traits>
std::int32_t digest_of(const Traits& traits) {
    std::uint32_t digest = 0, weight = 1;
#pragma GCC unroll 16
    for (const std::uint32_t trait : std::bit_cast<std::array<std::uint32_t, sizeof(Traits) / 4>>(traits))
        digest += trait * (weight *= 0x2c9277b5U);
    return static_cast<std::int32_t>(digest);
}

template <class Traits>
void describe(const Content& content, const Body<Traits>& body, Picture::Block& block, std::uint32_t lane) {
    const Traits& traits = body.traits;
    Vec2 velocity = body.velocity;
    bool always_seen = is_seen_from_anywhere(content, traits);
    bool harmless = Traits::layer == Layer::Pickups;
    if constexpr (Traits::layer == Layer::Enemies)
        velocity *= std::array{1.f, tumble_speed_share}[(traits.status & Tumbling) != 0];
    if constexpr (Traits::layer == Layer::Zones) always_seen = traits.anchor != 0;
    if constexpr (requires { traits.owner; }) harmless = traits.owner < max_players;
    block.x[lane] = body.position.x;
    block.y[lane] = body.position.y;
    block.vx[lane] = velocity.x;
    block.vy[lane] = velocity.y;
    block.extent[lane] = traits.extent();
    block.digest[lane] = digest_of(traits);
    block.occupant[lane] = 1 + traits.generation;
    block.always_seen[lane] = always_seen ? -1 : 0;
    block.harmless[lane] = harmless ? -1 : 0;
}

template <class Traits>
void capture_layer(const World& world, std::vector<Picture::Block>& blocks) {
    blocks.assign((slot_count(world, Traits::layer) + slots_per_block - 1) / slots_per_block,
                  Picture::Block{});
    const std::span<const std::uint32_t> slots = slots_by_row(world, Traits::layer);
    Body<Traits> body;
    for (std::size_t row = 0; row < slots.size(); ++row) {
        // A few at a time, since a processor drops the requests that it has no room for.
        if (constexpr std::size_t ahead = 16; Traits::layer == Layer::Enemies && row + ahead < slots.size() &&
                                              slots[row + ahead] != Handle::none)
            prefetch(reinterpret_cast<const char*>(&world.horde.enemies[slots[row + ahead]]),
                     offsetof(Enemy, speed));
        if (const std::uint32_t slot = slots[row]; slot != Handle::none && read_body(world, slot, body))
            describe(*world.content, body, blocks[slot / slots_per_block], slot % slots_per_block);
    }
}

} // namespace

void Picture::capture(const World& source) {
    world = &source;
    records.run = view_of_run(source);
    for (Seat seat = 0; seat < max_players; ++seat)
        records.players[seat] = view_of_player(source, source.players[seat]);

    for_each_layer(
        [&]<class Traits>(Traits) { capture_layer<Traits>(source, layers[index_of(Traits::layer)]); });
}

} // namespace throng
