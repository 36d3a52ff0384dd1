#include "client/screens/play/mode_views.hpp"
#include "shared/content/enemies.hpp"

namespace throng::client {
namespace {

constexpr float label_reach = 330;
constexpr float minimap_area = 220 * 220;
constexpr float widest_minimap = 380;
constexpr float flattest_minimap = 84;
constexpr float shared_minimap_share = 0.75f;

Rect show_minimap(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const Arena& arena = play.scene.arena;
    const Presentation& presentation = *play.shown.presentation;
    const float aspect = arena.half_size.x / arena.half_size.y;
    const float width = std::clamp(std::sqrt(minimap_area * aspect), flattest_minimap, widest_minimap);
    const Vec2 map_size{width, std::clamp(width / aspect, flattest_minimap, widest_minimap)};
    const Rect box = play.scene.couch == 0
                         ? anchored(play.hud_area().moved(0, height::large), Anchor::TopRight, map_size)
                         : anchored(play.hud_area().inset(corner_width, space::tight), Anchor::BottomRight,
                                    map_size * shared_minimap_share);
    canvas.fill(box, faded(ink, 0.86f), corner::control);
    const Vec2 scale = (Vec2(box.w, box.h) / 2.f - 8.f) / arena.half_size;
    const auto place = [&](Vec2 world) { return box.centre() + clamped(world, arena.half_size) * scale; };
    const View& view = presentation.frame.view;
    const Vec2 corner = place(view.centre - view.half), size = place(view.centre + view.half) - corner;
    canvas.fill({corner.x, corner.y, size.x, size.y}, faded(bright, 0.13f), corner::slight);

    const Colour hue = canvas.swatch(presentation.map_look(play.scene).hue).base;
    for (const auto* pieces : {&arena.patches, &arena.obstacles})
        for (const Obstacle& piece : *pieces)
            if (pieces == &arena.obstacles || play.content.terrain[piece.terrain].ability != no_def)
                canvas.shapes().stroke(place(piece.centre - piece.arm), place(piece.centre + piece.arm),
                                       std::max(piece.radius * scale.x, 1.f),
                                       blended(ink, hue, pieces == &arena.obstacles ? 0.38f : 0.15f));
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
        const bool own = play.scene.is_own(seat);
        canvas.shapes().disc(place(player.body()), own ? 6.5f : 5.5f, own ? bright : ink);
        canvas.shapes().disc(place(player.body()), 4, player.down ? dim : canvas.swatch(seat_hue(seat)).base);
    }
    canvas.flush();
    return box;
}

/// Under the minimap, off the fight.
void show_label(PlayContext& play, const FixtureBody& body, Rect minimap) {
    Canvas& canvas = play.canvas;
    const FixtureDef& def = play.content.fixtures[body.traits.def];
    const std::string use = describe_fixture(play.content, def);
    const float width =
        std::max(canvas.width_of(use, Font::Tiny), canvas.width_of(tr_name(def), Font::Small)) + 30;
    Rect tag = anchored(minimap.moved(0, play.scene.couch == 0 ? minimap.h + space::tight : -height::large),
                        Anchor::TopRight, {std::max(width, minimap.w), 56});
    canvas.fill(tag, faded(ink, 0.82f), corner::control);
    tag = tag.inset(space::tight, space::hair);
    canvas.top_line(tag, tr_name(def), Font::Small,
                    canvas.swatch(play.shown.presentation->fixture_look(body.traits.def).hue).near,
                    Align::Centre);
    canvas.text(tag, use, Font::Tiny, paper, Align::Centre);
}

} // namespace

void show_surroundings(PlayContext& play) {
    if (!play.mode.hud.has_minimap) return;
    const Rect minimap = show_minimap(play);
    const auto near = std::ranges::find_if(play.scene.fixtures, [&](const FixtureBody& body) {
        const FixtureDef& def = play.content.fixtures[body.traits.def];
        return is_attractor(def.role) &&
               within(body.position, play.me.motion.position, def.radius + label_reach);
    });
    if (near != play.scene.fixtures.end()) show_label(play, *near, minimap);
}

} // namespace throng::client
