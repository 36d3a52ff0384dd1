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

/// Leaves every slot empty.
std::vector<Picture::Block>& blocks_for(Picture& picture, Layer layer) {
    std::vector<Picture::Block>& blocks = picture.layers[index_of(layer)];
    blocks.resize((slot_count(*picture.world, layer) + slots_per_block - 1) / slots_per_block);
    for (Picture::Block& block : blocks) block.marks = IntLanes{};
    return blocks;
}

void set_motion(Picture::Block& block, std::uint32_t lane, Vec2 position, Vec2 velocity) {
    block.x[lane] = position.x;
    block.y[lane] = position.y;
    block.vx[lane] = velocity.x;
    block.vy[lane] = velocity.y;
}

template <class Traits>
void capture_pool(Picture& picture) {
    const World& world = *picture.world;
    std::vector<Picture::Block>& blocks = blocks_for(picture, Traits::layer);
    Body<Traits> body;
    for (const std::uint32_t slot : store_of<Traits>(world).slot_of) {
        if (slot == Handle::none || !read_body(world, slot, body)) continue;
        const Traits& traits = body.traits;
        bool always_seen = is_seen_from_anywhere(*world.content, traits);
        bool harmless = Traits::layer == Layer::Pickups;
        if constexpr (Traits::layer == Layer::Zones) always_seen = traits.anchor != 0;
        if constexpr (requires { traits.owner; }) harmless = traits.owner < max_players;
        Picture::Block& block = blocks[slot / slots_per_block];
        const std::uint32_t lane = slot % slots_per_block;
        set_motion(block, lane, body.position, body.velocity);
        block.extent[lane] = always_seen ? Picture::seen_from_anywhere : traits.extent();
        block.digest[lane] = digest_of(traits);
        block.marks[lane] = (1 + traits.generation) << occupant_shift;
        block.qualities[lane] = harmless ? Picture::harmless : 0;
    }
}

void note_hit(Picture& picture, std::uint32_t slot, std::int32_t damage) {
    const World& world = *picture.world;
    const Enemy& enemy = world.horde.enemies[slot];
    if (enemy.hp <= 0 && enemy.last_hitter >= max_players) return;
    const float share =
        std::clamp(static_cast<float>(enemy.hp) / static_cast<float>(std::max(enemy.max_hp, 1)), 0.f, 1.f);
    picture.hits.push_back({slot,
                            1 + generation_of(world.horde.crowd.slots, slot),
                            {damage, static_cast<std::uint8_t>(std::ceil(share * Wound::health_steps)),
                             enemy.last_hitter, (enemy.status & LastHitCritical) != 0},
                            enemy.elite != no_def || world.content->enemies[enemy.kind].boss});
}

/// It spares itself their traits, since within one life only a wind-up changes any but the status.
void capture_enemies(Picture& picture, std::vector<PastHealth>& health) {
    const World& world = *picture.world;
    const Crowd& crowd = world.horde.crowd;
    const std::span<const Enemy> enemies = world.horde.enemies;
    const std::span<const EnemyDef> kinds = world.content->enemies;
    const std::span<Picture::Block> blocks = blocks_for(picture, Layer::Enemies);
    const auto slots = static_cast<std::uint32_t>(crowd.slots.size());
    health.resize(slots);
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        if (constexpr std::uint32_t ahead = 24; slot + ahead < slots) prefetch(&enemies[slot + ahead].hp);
        // The dead are read once more, so that a player's last blow gets its number.
        const std::uint32_t generation = crowd.slots.generations[slot];
        PastHealth& past = health[slot];
        const bool is_alive = crowd.slots.in_use(slot);
        if (!is_alive && generation == past.generation) continue;
        const Enemy& enemy = enemies[slot];
        const std::int32_t before =
            (generation + 1) / 2 == (past.generation + 1) / 2 ? past.hp : enemy.max_hp;
        past = {generation, enemy.hp};
        if (enemy.hp < before) note_hit(picture, slot, before - enemy.hp);
        if (!is_alive) continue;

        const Row row = crowd.slots.rows[slot];
        const std::int32_t status = enemy.status;
        Picture::Block& block = blocks[slot / slots_per_block];
        const std::uint32_t lane = slot % slots_per_block;
        set_motion(block, lane, crowd.position(row), crowd.velocity(row));
        block.extent[lane] = crowd.radius[row];
        block.digest[lane] = 0;
        block.marks[lane] =
            (1 + generation_of(crowd.slots, slot)) << occupant_shift | (status & ~unsent_statuses);
        block.qualities[lane] = status & Tumbling ? Picture::tumbling : 0;
        if (EnemyBody body; (status & WindingUp) && read_body(world, slot, body)) {
            block.extent[lane] = body.traits.extent();
            block.digest[lane] = body.traits.lunge_starts;
        }
        if (kinds[enemy.kind].boss) block.extent[lane] = Picture::seen_from_anywhere;
    }
}

} // namespace

void Picture::capture(const World& source, std::vector<PastHealth>& health) {
    world = &source;
    records.run = view_of_run(source);
    for (Seat seat = 0; seat < max_players; ++seat)
        records.players[seat] = view_of_player(source, source.players[seat]);

    hits.clear();
    capture_enemies(*this, health);
    for_each_layer([&]<class Traits>(Traits) {
        if constexpr (Traits::layer != Layer::Enemies) capture_pool<Traits>(*this);
    });
}

} // namespace throng
