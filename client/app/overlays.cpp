#include "client/app/overlays.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/crowd/kernels.hpp"
#include "shared/storage/profile.hpp"

#include <SDL_scancode.h>
#include <fmt/core.h>
#include <imgui.h>

namespace throng::client {
namespace {

void add_colliders(Presentation& presentation, const Scene& scene) {
    const View& view = presentation.frame.view;
    Batch& batch = presentation.frame.players;
    constexpr float cell =
        crowd_reach; // the height of the grid's strips; their cells' width varies with the horde
    for (int axis = 0; axis < 2; ++axis) {
        const float origin = -scene.arena.half_size[axis];
        for (int line = rounded((view.centre[axis] - view.half[axis] - origin) / cell);
             origin + cell * line < view.centre[axis] + view.half[axis]; ++line) {
            Vec2 centre = view.centre, half = view.half;
            centre[axis] = origin + cell * line;
            half[axis] = 0.6f;
            batch.box(centre, half, 0, faded(bright, 0.14f));
        }
    }
    const Colour green = rgb(0x40ff80);
    const auto outline = [&](Vec2 position, std::int32_t radius, Colour colour) {
        if (view.sees(position, 0)) batch.ring(position, static_cast<float>(radius), 1.5f, colour);
    };
    const Colour blue = rgb(0x40c0ff);
    for (const EnemyBody& enemy : scene.enemies) outline(enemy.position, enemy.traits.radius, green);
    for (const ShotBody& shot : scene.shots) outline(shot.position, shot.traits.radius, blue);
    for (const ZoneBody& zone : scene.zones) outline(zone.position, zone.traits.size, blue);
    for (const PlayerView& player : scene.players)
        if (player.present)
            presentation.frame.players.sprite(presentation.looks.sign("unknown").cell, player.motion.position,
                                              player_hurt_radius * 1.25f, faded(green, 0.7f));
}

void reset_profile(Context& context) {
    const std::filesystem::path& data_dir = context.options.data_dir;
    try {
        move_file(data_dir / profile_key_file,
                  spare_key_file(data_dir, context.profile->identity().public_key()));
        context.profile = std::make_shared<Profile>(data_dir, context.options.threading);
        context.toast("Profile reset. You have a new key.");
    } catch (const std::runtime_error& failure) {
        context.toast(std::string("The profile could not be reset: ") + failure.what());
    }
    context.leaving = context.visit != nullptr;
}

} // namespace

void Overlays::Graph::add(double value) {
    values[next] = static_cast<float>(value);
    next = (next + 1) % static_cast<int>(values.size());
}

void Overlays::Graph::plot(const char* label, const char* unit) const {
    const float most = std::ranges::max(values);
    const float last = values[(next + values.size() - 1) % values.size()];
    ImGui::PlotLines(label, values.data(), static_cast<int>(values.size()), next,
                     fmt::format("{:.2f} {} (peak {:.2f})", last, unit, most).c_str(), 0,
                     std::max(most * 1.5f, 1.f), {ImGui::GetFontSize() * 18, ImGui::GetFontSize() * 3.2f});
}

void Overlays::show(Context& context, float frame_ms, int draw_calls) {
    const Input& input = context.ui.input;
    tuning_ ^= input.key_pressed(SDL_SCANCODE_F1);
    colliders_ ^= input.key_pressed(SDL_SCANCODE_F2);
    graphs_ ^= input.key_pressed(SDL_SCANCODE_F3);
    if (colliders_ && context.visit && context.visit->scene)
        add_colliders(*context.visit->presentation, *context.visit->scene);
    if (tuning_) show_tuning(context);
    if (graphs_) show_graphs(context, frame_ms, draw_calls);
}

void Overlays::show_tuning(Context& context) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({em, em * 8}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({em * 31, em * 32}, ImGuiCond_FirstUseEver);
    ImGui::Begin("Tuning (F1)", &tuning_);
    Visit* visit = context.visit.get();
    const bool playing = visit && visit->scene && visit->session().state() == SessionState::Playing;
    if (!playing)
        ImGui::TextWrapped("Start a run to tune it.");
    else if (!visit->session().lobby().cheats_allowed)
        ImGui::TextWrapped("This server does not allow cheats.");
    else
        show_cheats(*visit);

    ImGui::Separator();
    if (ImGui::Button("Reset profile")) ImGui::OpenPopup("Reset profile?");
    if (ImGui::BeginPopupModal("Reset profile?", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::TextUnformatted("This sets your key aside, and with it your points, and leaves the game.");
        const bool sure = ImGui::Button("Reset it");
        if (sure) reset_profile(context);
        ImGui::SameLine();
        if (ImGui::Button("Cancel") || sure) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::End();
}

void Overlays::show_cheats(Visit& visit) {
    Session& session = visit.session();
    const Content& content = visit.content();
    if (std::exchange(run_, session.run_id()) != session.run_id()) {
        rules_ = content.rules;
        god_ = false;
    }
    ImGui::TextWrapped(visit.scene->run.cheated ? "Cheats were used: this run pays nothing more."
                                                : "From the first cheat, this run pays nothing.");
    if (ImGui::Checkbox("God mode", &god_)) session.send({Action::CheatGodMode, god_});
    ImGui::SameLine();
    if (ImGui::Button("Skip five stages")) session.send({Action::CheatSkipWaves, 5});
    ImGui::SameLine();
    if (ImGui::Button("Reload content")) session.reload_content();

    // Ids are plain words, where a mod's names could hold anything.
    spawn_kind_ = std::min(spawn_kind_, static_cast<int>(content.enemies.size()) - 1);
    if (ImGui::BeginCombo("Kind", content.enemies[spawn_kind_].id.c_str())) {
        for (int i = 0; i < std::ssize(content.enemies); ++i)
            if (ImGui::Selectable(content.enemies[i].id.c_str(), i == spawn_kind_)) spawn_kind_ = i;
        ImGui::EndCombo();
    }
    ImGui::SliderInt("Count", &spawn_count_, 1, 5000, "%d", ImGuiSliderFlags_Logarithmic);
    if (ImGui::Button("Spawn enemies"))
        session.send({.action = Action::CheatSpawn,
                      .index = static_cast<std::uint16_t>(spawn_kind_),
                      .value = static_cast<float>(spawn_count_)});

    if (ImGui::CollapsingHeader("Weapons", ImGuiTreeNodeFlags_DefaultOpen) &&
        ImGui::BeginTable("weapons", 3)) {
        for (int i = 0; i < std::ssize(content.weapons); ++i) {
            bool held = level_of(session.kit(session.seat()).build.weapons, static_cast<DefIndex>(i)) > 0;
            ImGui::TableNextColumn();
            if (ImGui::Checkbox(content.weapons[i].id.c_str(), &held))
                session.send({Action::CheatToggleWeapon, static_cast<std::uint16_t>(i)});
        }
        ImGui::EndTable();
    }
    if (!ImGui::CollapsingHeader("Rules")) return;
    for (std::size_t i = 0; i < rule_infos().size(); ++i) {
        const RuleInfo& rule = rule_infos()[i];
        float& value = rule.in(rules_);
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 12);
        ImGui::SliderFloat(std::string(rule.key).c_str(), &value, rule.least, rule.most, "%.3f",
                           ImGuiSliderFlags_Logarithmic);
        if (ImGui::IsItemDeactivatedAfterEdit())
            session.send(
                {.action = Action::CheatTune, .index = static_cast<std::uint16_t>(i), .value = value});
    }
}

void Overlays::show_graphs(Context& context, float frame_ms, int draw_calls) {
    const SessionStats stats = context.visit ? context.visit->session().stats() : SessionStats{};
    since_rate_ += frame_ms / 1000;
    if (since_rate_ > 0.5f) {
        const std::uint64_t before = std::exchange(bytes_in_, stats.bytes_in);
        const bool comparable = before > 0 && before <= bytes_in_;
        kilobytes_per_second_ = comparable ? static_cast<double>(bytes_in_ - before) / 1000 / since_rate_ : 0;
        since_rate_ = 0;
    }
    frame_.add(frame_ms);
    tick_.add(stats.server_tick_ms);
    round_trip_.add(stats.round_trip_ms);
    loss_.add(stats.loss * 100);
    bandwidth_.add(kilobytes_per_second_);
    error_.add(stats.prediction_error_px);

    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - em, em * 8}, ImGuiCond_FirstUseEver, {1, 0});
    ImGui::Begin("Performance (F3)", &graphs_, ImGuiWindowFlags_AlwaysAutoResize);
    frame_.plot("Frame", "ms");
    tick_.plot("Server tick", "ms");
    round_trip_.plot("Round trip", "ms");
    loss_.plot("Loss", "%");
    bandwidth_.plot("Bandwidth", "kB/s");
    error_.plot("Prediction error", "px");
    const Scene* scene = context.visit ? context.visit->scene : nullptr;
    ImGui::Text("%d draw calls for the world, %d enemies", draw_calls, scene ? scene->run.enemies : 0);
    ImGui::End();
}

} // namespace throng::client
