#include "client/screens/play/mode_views.hpp"
#include "shared/content/enemies.hpp"

namespace throng::client {
namespace {

constexpr float label_reach = 330;
constexpr float minimap_area = 220 * 220;
constexpr float widest_minimap = 380;
constexpr float flattest_minimap = 84;

void show_minimap(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const Arena& arena = play.scene.arena;
    const Presentation& presentation = *play.visit.presentation;
    const float aspect = arena.half_size.x / arena.half_size.y;
    const float width = std::clamp(std::sqrt(minimap_area * aspect), flattest_minimap, widest_minimap);
    const Rect box = anchored(play.hud_area().moved(0, height::large), Anchor::TopRight,
                              {width, std::clamp(width / aspect, flattest_minimap, widest_minimap)});
    canvas.fill(box, faded(ink, 0.86f), corner::control);
    const Vec2 scale = (Vec2(box.w, box.h) / 2.f - 8.f) / arena.half_size;
    const auto place = [&](Vec2 world) { return box.centre() + clamped(world, arena.half_size) * scale; };
    const View& view = presentation.frame.view;
    const Vec2 corner = place(view.centre - view.half), size = place(view.centre + view.half) - corner;
    canvas.fill({corner.x, corner.y, size.x, size.y}, faded(bright, 0.13f), corner::slight);

    const Colour stone =
        faded(canvas.swatch(canvas.looks.of(Family::Map, play.content.maps[arena.map].look).hue).base, 0.3f);
    for (const Obstacle& obstacle : arena.obstacles)
        canvas.shapes().stroke(place(obstacle.centre - obstacle.arm), place(obstacle.centre + obstacle.arm),
                               std::max(obstacle.radius * scale.x, 1.f), stone);
    for (const FixtureBody& body : play.scene.fixtures)
        if (body.traits.status & Found)
            canvas.icon(presentation.fixture_look(body.traits.def), place(body.position), icon::tiny)
                .rimmed(ink, 2);
    canvas.flush();
    if (play.scene.run.boss != no_def)
        for (const EnemyBody& body : play.scene.enemies)
            if (play.content.enemies[body.traits.kind].boss)
                canvas.icon(*presentation.enemy_looks[body.traits.kind], place(body.position),
                            9 + 2 * throb(canvas.now(), 2));
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = play.scene.players[seat];
        if (!player.present) continue;
        const bool own = seat == play.scene.self;
        canvas.shapes().disc(place(player.body()), own ? 6.5f : 5.5f, own ? bright : ink);
        canvas.shapes().disc(place(player.body()), 4, player.down ? dim : canvas.swatch(seat_hue(seat)).base);
    }
    canvas.flush();
}

void show_label(PlayContext& play, const FixtureBody& body) {
    Canvas& canvas = play.canvas;
    const FixtureDef& def = play.content.fixtures[body.traits.def];
    const std::string use = describe_fixture(play.content, def);
    const float above = def.role == Role::Hoarder ? 50 : def.radius + 14;
    Rect tag = Rect::around(
        play.on_screen(body.position - Vec2(0, above)) - Vec2(0, 34),
        std::max(canvas.width_of(use, Font::Tiny), canvas.width_of(def.name, Font::Small)) + 30, 56);
    canvas.fill(tag, faded(ink, 0.82f), corner::control);
    tag = tag.inset(space::tight, space::hair);
    canvas.top_line(tag, def.name, Font::Small,
                    canvas.swatch(play.visit.presentation->fixture_look(body.traits.def).hue).near,
                    Align::Centre);
    canvas.text(tag, use, Font::Tiny, paper, Align::Centre);
}

} // namespace

void show_surroundings(PlayContext& play) {
    if (!play.mode.hud.has_minimap) return;
    for (const FixtureBody& body : play.scene.fixtures) {
        const FixtureDef& def = play.content.fixtures[body.traits.def];
        // Once it is in use, the fight around it matters more than its name.
        if (is_attractor(def.role) && !(body.traits.status & InUse) &&
            within(body.position, play.me.motion.position, def.radius + label_reach))
            show_label(play, body);
    }
    show_minimap(play);
}

} // namespace throng::client
