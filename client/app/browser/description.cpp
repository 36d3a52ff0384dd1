#include "client/app/browser/description.hpp"

#include "client/connection/playback.hpp"
#include "client/connection/run_client.hpp"
#include "shared/storage/profile.hpp"

#include <nlohmann/json.hpp>

namespace throng::client {
namespace {

using nlohmann::json;

json describe_places(const Canvas& canvas, std::span<const Canvas::Named> places) {
    json list = json::array();
    for (const auto& [name, rect, layer] : places) {
        const Vec2 centre = rect.centre() / canvas.units_per_point();
        list.push_back({{"name", name}, {"x", centre.x}, {"y", centre.y}});
    }
    return list;
}

json describe_visit(Visit& visit) {
    Session& session = visit.session();
    json names = json::array();
    for (const LobbySeat& seat : session.lobby().seats) names.push_back(seat.name);
    json found{{"room", session.lobby().code},
               {"seat", session.seat()},
               {"names", names},
               {"route", route_names[index_of(session.stats().route)]},
               {"reconnects", session.stats().reconnects},
               {"snapshots", session.stats().snapshots},
               {"round_trip_ms", session.stats().round_trip_ms}};
    for (const Companion& companion : visit.couch().companions)
        if (companion.is_in() && visit.scene)
            found["couch"].push_back(
                {{"name", companion.name},
                 {"x", visit.scene->players[companion.session->seat()].motion.position.x},
                 {"points", companion.profile->career().points}});
    if (session.playback()) found["watched_step"] = session.playback()->replay.step();
    if (session.playback()) found["is_exact"] = session.playback()->replay.is_exact();
    if (!visit.scene || !session.run_client()) return found;
    const Scene& scene = *visit.scene;
    const PlayerView& me = scene.me();
    found.update({{"run", std::to_string(session.run_id())},
                  {"stage", scene.run.stage},
                  {"paused", scene.run.paused},
                  {"time", scene.time},
                  {"snapshot_tick", session.run_client()->last_snapshot().tick},
                  {"enemies", scene.enemies.size()},
                  {"fixtures", scene.fixtures.size()},
                  {"x", me.motion.position.x},
                  {"y", me.motion.position.y},
                  {"hp", me.hp},
                  {"gold", me.gold},
                  {"down", me.down},
                  {"voter", me.voter},
                  {"dash_cooldown", me.motion.dash_cooldown},
                  {"cards_dealt", session.kit(scene.self).hand.serial},
                  {"cards", session.kit(scene.self).hand.cards.size()}});
    return found;
}

} // namespace

std::string describe_game(Context& context) {
    Canvas& canvas = context.canvas;
    canvas.keeps_texts = true;
    return json{{"view", context.ui.view()},
                {"view_age", context.ui.view_age()},
                {"focus", context.ui.focus()},
                {"widgets", describe_places(canvas, context.ui.widgets())},
                {"texts", describe_places(canvas, canvas.texts())},
                {"letters_missing", canvas.letters_missing},
                {"profile", to_hex(context.profile->identity().public_key())},
                {"points", context.profile->career().points},
                {"visit", context.visit ? describe_visit(*context.visit) : json()}}
        .dump(-1, ' ', false, json::error_handler_t::replace);
}

} // namespace throng::client
