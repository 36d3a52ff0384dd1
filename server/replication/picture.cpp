#include "server/replication/picture.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/sim/observe.hpp"

#include <bit>

namespace throng {
namespace {

/// A tumbling enemy is slowing down, so a track at its coming average speed lasts longer than one at its
/// present.
constexpr float tumble_speed_share = 0.8f;

/// A change to any one trait always changes it.
std::int32_t digest_of(const Traits& traits) {
    std::uint32_t digest = 0, weight = 1;
#pragma GCC unroll 16
    for (const std::uint32_t trait : std::bit_cast<std::array<std::uint32_t, sizeof(Traits) / 4>>(traits))
        digest += trait * (weight *= 0x2c9277b5U);
    return static_cast<std::int32_t>(digest);
}

void describe(const Content& content, Layer layer, const Body& body, Picture::Block& block,
              std::uint32_t lane) {
    const Traits& traits = body.traits;
    const bool tumbles = layer == Layer::Enemies && (traits.status & Tumbling);
    const bool attached = layer == Layer::Zones && traits.status != 0;
    const Vec2 velocity = body.velocity * std::array{1.f, tumble_speed_share}[tumbles];
    block.x[lane] = body.position.x;
    block.y[lane] = body.position.y;
    block.vx[lane] = velocity.x;
    block.vy[lane] = velocity.y;
    block.extent[lane] = extent_of(layer, traits);
    block.digest[lane] = digest_of(traits);
    block.occupant[lane] = 1 + traits.generation;
    block.always_seen[lane] = attached || is_seen_from_anywhere(content, layer, traits) ? -1 : 0;
    block.harmless[lane] = layer != Layer::Enemies && traits.owner < max_players ? -1 : 0;
}

} // namespace

void Picture::capture(const World& source) {
    world = &source;
    records.run = view_of_run(source);
    for (Seat seat = 0; seat < max_players; ++seat)
        records.players[seat] = view_of_player(source, source.players[seat]);

    for (std::size_t index = 0; index < layers.size(); ++index) {
        const auto layer = static_cast<Layer>(index);
        layers[index].assign((slot_count(source, layer) + slots_per_block - 1) / slots_per_block, Block{});
        const std::span<const std::uint32_t> slots = slots_by_row(source, layer);
        Body body;
        for (std::size_t row = 0; row < slots.size(); ++row) {
            // A few at a time, since a processor drops the requests that it has no room for.
            if (constexpr std::size_t ahead = 16;
                layer == Layer::Enemies && row + ahead < slots.size() && slots[row + ahead] != Handle::none)
                prefetch(reinterpret_cast<const char*>(&source.horde.enemies[slots[row + ahead]]),
                         offsetof(Enemy, speed));
            if (const std::uint32_t slot = slots[row];
                slot != Handle::none && read_body(source, layer, slot, body))
                describe(*source.content, layer, body, layers[index][slot / slots_per_block],
                         slot % slots_per_block);
        }
    }
}

} // namespace throng
