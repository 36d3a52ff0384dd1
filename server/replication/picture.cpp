#include "server/replication/picture.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/view/observe.hpp"

#include <bit>

namespace throng {
namespace {

/// A client tells tumbling from the track.
constexpr std::int32_t unsent_statuses = Tumbling | LastHitCritical;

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
    Traits traits = body.traits;
    bool always_seen = is_seen_from_anywhere(content, traits);
    bool harmless = Traits::layer == Layer::Pickups;
    std::int32_t status = 0;
    if constexpr (Traits::layer == Layer::Enemies) status = std::exchange(traits.status, 0);
    if constexpr (Traits::layer == Layer::Zones) always_seen = traits.anchor != 0;
    if constexpr (requires { traits.owner; }) harmless = traits.owner < max_players;
    block.x[lane] = body.position.x;
    block.y[lane] = body.position.y;
    block.vx[lane] = body.velocity.x;
    block.vy[lane] = body.velocity.y;
    block.extent[lane] = traits.extent();
    block.digest[lane] = digest_of(traits);
    block.marks[lane] = (1 + traits.generation) << occupant_shift | (status & ~unsent_statuses);
    block.qualities[lane] = (always_seen ? Picture::always_seen : 0) | (harmless ? Picture::harmless : 0) |
                            (status & Tumbling ? Picture::tumbling : 0);
}

/// Dead enemies count too, so that a player's last blow gets its number.
void note_hit(const World& world, std::uint32_t slot, PastHealth& past, std::vector<Picture::Hit>& hits) {
    const Enemy& enemy = world.horde.enemies[slot];
    const SlotTable& slots = world.horde.crowd.slots;
    const std::uint32_t generation = (slots.generations[slot] + 1) / 2;
    const std::int32_t before = generation == past.generation ? past.hp : enemy.max_hp;
    past = {generation, enemy.hp};
    if (enemy.hp >= before || (enemy.hp <= 0 && enemy.last_hitter >= max_players)) return;
    const float share =
        static_cast<float>(std::max(enemy.hp, 0)) / static_cast<float>(std::max(enemy.max_hp, 1));
    hits.push_back(
        {slot,
         1 + generation_of(slots, slot),
         {before - enemy.hp, static_cast<std::uint8_t>(std::ceil(std::min(share, 1.f) * Wound::health_steps)),
          enemy.last_hitter, (enemy.status & LastHitCritical) != 0},
         enemy.elite != no_def || world.content->enemies[enemy.kind].boss});
}

template <class Traits>
void capture_layer(const World& world, std::vector<PastHealth>& health, Picture& picture) {
    const auto slots = static_cast<std::uint32_t>(slot_count(world, Traits::layer));
    std::vector<Picture::Block>& blocks = picture.layers[index_of(Traits::layer)];
    blocks.assign((slots + slots_per_block - 1) / slots_per_block, Picture::Block{});
    Body<Traits> body;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        if constexpr (Traits::layer == Layer::Enemies) {
            if (constexpr std::uint32_t ahead = 16; slot + ahead < slots)
                prefetch(&world.horde.enemies[slot + ahead].hp);
            note_hit(world, slot, health[slot], picture.hits);
        }
        if (read_body(world, slot, body))
            describe(*world.content, body, blocks[slot / slots_per_block], slot % slots_per_block);
    }
}

} // namespace

void Picture::capture(const World& source, std::vector<PastHealth>& health) {
    world = &source;
    records.run = view_of_run(source);
    for (Seat seat = 0; seat < max_players; ++seat)
        records.players[seat] = view_of_player(source, source.players[seat]);

    hits.clear();
    health.resize(slot_count(source, Layer::Enemies));
    for_each_layer([&]<class Traits>(Traits) { capture_layer<Traits>(source, health, *this); });
}

} // namespace throng
