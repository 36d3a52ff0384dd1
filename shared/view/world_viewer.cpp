#include "shared/view/world_viewer.hpp"

#include "shared/view/body_events.hpp"
#include "shared/view/observe.hpp"

namespace throng {
namespace {

/// The camera trails behind the eye.
constexpr float sight_margin = 120;
// For each step, and about as many as snapshots carry.
constexpr int cosmetics_in_a_step = 20, numbers_in_a_step = 2, flashes_in_a_step = 50;
constexpr int most_numbers_saved_up = 40;

bool is_gone(const SlotTable& slots, std::uint32_t id) {
    const std::uint32_t slot = slot_of_body(id);
    return slot >= slots.size() || !slots.in_use(slot) ||
           body_id(slot, generation_of(slots.generations[slot])) != id;
}

} // namespace

Vec2 WorldViewer::eye_in(const World& world) const {
    return world.arena.is_one_screen() ? Vec2{} : sight.eye.value_or(world.players[sight.seat].position());
}

void WorldViewer::hear(const World& world) {
    const Vec2 eye = eye_in(world);
    int cosmetics = cosmetics_in_a_step;
    for (const Event& event : world.events)
        if (!is_cosmetic(event.type) ||
            (inside(event.position - eye, sight.half_size + event.size + event.length) && cosmetics-- > 0))
            events.push_back(event);
    for (const Player& player : world.players) {
        const Seat seat = world.seat_of(player);
        if (std::exchange(dash_cooldowns_[seat], player.motion.dash_cooldown) < player.motion.dash_cooldown &&
            player.motion.dash_left > 0)
            events.push_back({.type = EventType::Dashed,
                              .seat = seat,
                              .position = player.position(),
                              .angle = angle_of(player.motion.facing())});
    }
    numbers_left_ = std::min(numbers_left_ + numbers_in_a_step, most_numbers_saved_up);
    flashes_left_ = flashes_in_a_step;
}

template <class Traits>
void WorldViewer::gather(const World& world, float seconds) {
    const Vec2 eye = eye_in(world);
    const Vec2 half = world.arena.is_one_screen() ? world.arena.sight() : sight.half_size + sight_margin;
    std::vector<Body<Traits>>& bodies = scene.bodies<Traits>();
    bodies.swap(earlier_.bodies<Traits>());
    bodies.clear();
    Body<Traits> body;
    for (std::uint32_t slot = 0, slots = static_cast<std::uint32_t>(slot_count(world, Traits::layer));
         slot < slots; ++slot) {
        if (!read_body(world, slot, body)) continue;
        body.position += body.velocity * seconds;
        place_in_world(scene, body);
        body.id = body_id(slot, body.traits.generation);
        if (inside(body.position - eye, half + body.traits.extent()) ||
            is_seen_from_anywhere(*world.content, body.traits))
            bodies.push_back(body);
    }
}

void WorldViewer::note_wound(const World& world, const EnemyBody& body, std::int32_t hp_before) {
    const Enemy& enemy = world.horde.enemies[slot_of_body(body.id)];
    if (enemy.hp >= hp_before || enemy.last_hitter >= max_players || world.content->enemies[enemy.kind].chaff)
        return;
    Event hit = enemy_event(EventType::EnemyHit, body);
    if (numbers_left_ > 0) {
        --numbers_left_;
        hit.seat = enemy.last_hitter;
        hit.value = hp_before - enemy.hp;
        hit.critical = (enemy.status & LastHitCritical) != 0;
        hit.length = std::clamp(static_cast<float>(enemy.hp) / static_cast<float>(std::max(enemy.max_hp, 1)),
                                0.f, 1.f);
    } else if (flashes_left_-- <= 0) {
        return;
    }
    events.push_back(hit);
}

void WorldViewer::compare_enemies(const World& world) {
    const SlotTable& slots = world.horde.crowd.slots;
    for (const EnemyBody& body : earlier_.enemies) {
        if (!is_gone(slots, body.id)) continue;
        if (const std::uint32_t slot = slot_of_body(body.id); slot < slots.size() && !slots.in_use(slot))
            note_wound(world, body, seen_[slot].hp);
        events.push_back(enemy_event(EventType::EnemyDied, body));
    }
    seen_.resize(std::max(seen_.size(), slots.size()));
    for (const EnemyBody& body : scene.enemies) {
        const std::uint32_t slot = slot_of_body(body.id);
        const Seen before = std::exchange(seen_[slot], {looks_ + 1, body.id, world.horde.enemies[slot].hp});
        if (before.look == looks_ && before.id == body.id)
            note_wound(world, body, before.hp);
        else if (!earlier_.enemies.empty())
            events.push_back(enemy_event(EventType::EnemyAppeared, body));
    }
    ++looks_;
}

void WorldViewer::compare_shots(const World& world) {
    for (const ShotBody& shot : earlier_.shots)
        if (is_gone(world.shots.slots, shot.id)) events.push_back(shot_ended(shot));
}

void WorldViewer::look(const World& world, float share) {
    if (world.run.paused || world.run.phase == Phase::Over) share = 0;
    if (!world.players[sight.seat].present)
        sight.seat = static_cast<Seat>(
            (std::ranges::find(world.players, true, &Player::present) - world.players.begin()) % max_players);
    scene.self = sight.seat;
    scene.show_arena(world.arena);
    scene.time = scene.own_time = world.time + double{share};
    scene.run = view_of_run(world);
    for (const Player& player : world.players) {
        PlayerView& view = scene.players[world.seat_of(player)] = view_of_player(world, player);
        view.motion.position += player.velocity * (share * tick_seconds);
    }
    for_each_layer([&]<class Traits>(Traits) { gather<Traits>(world, share * tick_seconds); });
    compare_enemies(world);
    compare_shots(world);
}

void WorldViewer::forget() {
    scene.enemies.clear();
    scene.shots.clear();
    events.clear();
    ++looks_;
}

} // namespace throng
