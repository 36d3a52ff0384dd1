#include "client/screens/mode_views.hpp"

namespace throng::client {
namespace {

constexpr float label_reach = 330;
constexpr float minimap_area = 220 * 220;
constexpr float widest_minimap = 380;
constexpr float flattest_minimap = 84;

void show_minimap(Run& run) {
    Canvas& canvas = run.canvas;
    const Arena& arena = run.scene.arena;
    const Stage& stage = *run.match.stage;
    const float aspect = arena.half_size.x / arena.half_size.y;
    const float width = std::clamp(std::sqrt(minimap_area * aspect), flattest_minimap, widest_minimap);
    const Rect box{canvas.screen().w - 22 - width, 88, width,
                   std::clamp(width / aspect, flattest_minimap, widest_minimap)};
    canvas.fill(box, faded(ink, 0.86f), 14);
    const Vec2 scale = (Vec2(box.w, box.h) / 2.f - 8.f) / arena.half_size;
    const auto place = [&](Vec2 world) { return box.centre() + clamped(world, arena.half_size) * scale; };
    const View& view = stage.frame.view;
    const Vec2 corner = place(view.centre - view.half), size = place(view.centre + view.half) - corner;
    canvas.fill({corner.x, corner.y, size.x, size.y}, faded(bright, 0.13f), 3);

    const Colour stone =
        faded(canvas.swatch(canvas.looks.of(Family::Map, run.content.maps[arena.map].look).hue).base, 0.3f);
    for (const Obstacle& obstacle : arena.obstacles)
        canvas.shapes().stroke(place(obstacle.centre - obstacle.arm), place(obstacle.centre + obstacle.arm),
                               std::max(obstacle.radius * scale.x, 1.f), stone);
    for (const Body& body : run.scene.bodies(Layer::Fixtures))
        if (body.traits.status & Found)
            canvas.icon(stage.fixture_look(body.traits.kind), place(body.position), 8).rimmed(ink, 2);
    canvas.flush();
    if (run.scene.run.boss != no_def)
        for (const Body& body : run.scene.bodies(Layer::Enemies))
            if (run.content.enemies[body.traits.kind].boss)
                canvas.icon(*stage.enemy_looks[body.traits.kind], place(body.position),
                            9 + 2 * throb(canvas.now(), 2));
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = run.scene.players[seat];
        if (!player.present) continue;
        const bool own = seat == run.scene.self;
        canvas.shapes().disc(place(player.motion.position), own ? 6.5f : 5.5f, own ? bright : ink);
        canvas.shapes().disc(place(player.motion.position), 4,
                             player.down ? dim : canvas.swatch(seat_hue(seat)).base);
    }
    canvas.flush();
}

void show_label(Run& run, const Body& body) {
    Canvas& canvas = run.canvas;
    const FixtureDef& def = run.content.fixtures[body.traits.kind];
    const std::string use = describe_fixture(run.content, def);
    const float above = def.role == Role::Hoarder ? 50 : def.radius + 14;
    Rect tag = Rect::around(
        run.on_screen(body.position - Vec2(0, above)) - Vec2(0, 34),
        std::max(canvas.width_of(use, Font::Tiny), canvas.width_of(def.name, Font::Small)) + 30, 56);
    canvas.fill(tag, faded(ink, 0.82f), 12);
    tag = tag.inset(8, 4);
    canvas.text(tag.cut_top(26), def.name, Font::Small,
                canvas.swatch(run.match.stage->fixture_look(body.traits.kind).hue).near, Align::Centre);
    canvas.text(tag, use, Font::Tiny, paper, Align::Centre);
}

} // namespace

void show_surroundings(Run& run) {
    if (run.content.maps[run.scene.arena.map].mode != Mode::Horde) return;
    for (const Body& body : run.scene.bodies(Layer::Fixtures)) {
        const FixtureDef& def = run.content.fixtures[body.traits.kind];
        // Once it is in use, the fight around it matters more than its name.
        if (is_attractor(def.role) && !(body.traits.status & InUse) &&
            within(body.position, run.me.motion.position, def.radius + label_reach))
            show_label(run, body);
    }
    show_minimap(run);
}

} // namespace throng::client
