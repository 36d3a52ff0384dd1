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
std::vector<BodyBlock>& blocks_for(Picture& picture, Layer layer) {
    std::vector<BodyBlock>& blocks = picture.layers[index_of(layer)];
    blocks.resize((slot_count(*picture.world, layer) + slots_per_block - 1) / slots_per_block);
    for (BodyBlock& block : blocks) std::ranges::fill(block.marks, 0);
    return blocks;
}

void set_motion(BodyBlock& block, std::uint32_t lane, Vec2 position, Vec2 velocity) {
    block.x[lane] = position.x;
    block.y[lane] = position.y;
    block.vx[lane] = velocity.x;
    block.vy[lane] = velocity.y;
}

template <class Traits>
void capture_pool(Picture& picture) {
    const World& world = *picture.world;
    std::vector<BodyBlock>& blocks = blocks_for(picture, Traits::layer);
    Body<Traits> body;
    for (const std::uint32_t slot : store_of<Traits>(world).slot_of) {
        if (slot == Handle::none || !read_body(world, slot, body)) continue;
        const Traits& traits = body.traits;
        bool always_seen = is_seen_from_anywhere(*world.content, traits);
        bool harmless = Traits::layer == Layer::Pickups;
        if constexpr (Traits::layer == Layer::Zones) always_seen = traits.anchor != 0;
        if constexpr (requires { traits.owner; }) harmless = traits.owner < max_players;
        BodyBlock& block = blocks[slot / slots_per_block];
        const std::uint32_t lane = slot % slots_per_block;
        set_motion(block, lane, body.position, body.velocity);
        block.extent[lane] = always_seen ? BodyBlock::seen_from_anywhere : traits.extent();
        block.digest[lane] = digest_of(traits);
        block.marks[lane] = (1 + traits.generation) << occupant_shift;
        block.qualities[lane] = harmless ? BodyBlock::harmless : 0;
    }
}

void note_hit(Picture& picture, std::uint32_t slot, std::int32_t damage) {
    const World& world = *picture.world;
    const Enemy& enemy = world.horde.enemies[slot];
    if (enemy.hp <= 0 && enemy.last_hitter >= max_players) return;
    const float share =
        std::clamp(static_cast<float>(enemy.hp) / static_cast<float>(std::max(enemy.max_hp, 1)), 0.f, 1.f);
    picture.hits.push_back({slot,
                            1 + generation_of(world.horde.crowd.slots.generations[slot]),
                            {damage, static_cast<std::uint8_t>(std::ceil(share * Wound::health_steps)),
                             enemy.last_hitter, (enemy.status & LastHitCritical) != 0},
                            enemy.elite != no_def || world.content->enemies[enemy.kind].boss});
}

constexpr std::uint32_t enemies_read_ahead = 64;

void prefetch_enemy(std::span<const Enemy> enemies, std::uint32_t slot) {
    if (slot < enemies.size()) prefetch(&enemies[slot].status, 2); // and its HP
}

/// The dead are read once more, so that a player's last blow gets its number.
void note_change(Picture& picture, std::uint32_t slot, PastHealth& past) {
    const World& world = *picture.world;
    const Enemy& enemy = world.horde.enemies[slot];
    const std::uint32_t generation = world.horde.crowd.slots.generations[slot];
    const std::int32_t before = (generation + 1) / 2 == (past.generation + 1) / 2 ? past.hp : enemy.max_hp;
    if (enemy.hp < before) note_hit(picture, slot, before - enemy.hp);
    past = {generation, enemy.hp, world.content->enemies[enemy.kind].boss};
}

/// Within one life only a wind-up changes any trait but the status, so it spares itself the others.
void capture_marks(Picture& picture, std::vector<PastHealth>& health, BodyBlock* blocks) {
    const Horde& horde = picture.world->horde;
    const std::span<const Enemy> enemies = horde.enemies;
    const std::span<const std::uint32_t> generations = horde.crowd.slots.generations;
    health.resize(generations.size());
    PastHealth* const past = health.data();
    for (std::uint32_t slot = 0; slot < generations.size(); ++slot) {
        prefetch_enemy(enemies, slot + enemies_read_ahead);
        const std::uint32_t generation = generations[slot];
        const std::int32_t status = enemies[slot].status,
                           if_alive = -static_cast<std::int32_t>(generation % 2);
        if (((generation ^ past[slot].generation) | (enemies[slot].hp ^ past[slot].hp)) != 0)
            note_change(picture, slot, past[slot]);

        BodyBlock& block = blocks[slot / slots_per_block];
        const std::uint32_t lane = slot % slots_per_block;
        block.marks[lane] =
            ((1 + generation_of(generation)) << occupant_shift | (status & ~unsent_statuses)) & if_alive;
        block.qualities[lane] = status & Tumbling ? BodyBlock::tumbling : 0;
        block.digest[lane] = 0;
        if (((status & WindingUp) | int{past[slot].is_boss}) == 0) continue;
        EnemyBody body;
        if (!read_body(*picture.world, slot, body)) continue;
        block.extent[lane] = past[slot].is_boss ? BodyBlock::seen_from_anywhere : body.traits.extent();
        block.digest[lane] = body.traits.lunge_starts;
    }
}

void capture_enemies(Picture& picture, std::vector<PastHealth>& health) {
    const Crowd& crowd = picture.world->horde.crowd;
    for (std::uint32_t slot = 0; slot < enemies_read_ahead; ++slot)
        prefetch_enemy(picture.world->horde.enemies, slot);
    prefetch(health.data(), std::min<std::size_t>(health.size(), enemies_read_ahead));
    BodyBlock* const blocks = blocks_for(picture, Layer::Enemies).data();
    for (Row row = 0, rows = crowd.rows(); row < rows; ++row)
        if (const std::uint32_t slot = crowd.slot_of[row]; slot != Handle::none) {
            BodyBlock& block = blocks[slot / slots_per_block];
            set_motion(block, slot % slots_per_block, crowd.position(row), crowd.velocity(row));
            block.extent[slot % slots_per_block] = crowd.radius[row];
        }
    capture_marks(picture, health, blocks);
}

} // namespace

void Picture::capture(const World& source, std::vector<PastHealth>& health) {
    world = &source;
    Records now{view_of_run(source)};
    for (Seat seat = 0; seat < max_players; ++seat)
        now.players[seat] = view_of_player(source, source.players[seat]);
    records = std::make_shared<const Records>(now);

    hits.clear();
    capture_enemies(*this, health);
    for_each_layer([&]<class Traits>(Traits) {
        if constexpr (Traits::layer != Layer::Enemies) capture_pool<Traits>(*this);
    });
}

} // namespace throng
