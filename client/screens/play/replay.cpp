#include "client/screens/play/watch.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/reading/scout.hpp"
#include "shared/storage/replay_library.hpp"

namespace throng::client {
namespace {

constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
constexpr std::size_t usual_speed = 2;
constexpr double steps_in_a_skip = 10 * ticks_per_second;
constexpr Seconds scouting_seconds = 0.005; ///< of each frame, in a game with one thread
constexpr float time_width = 76, track_height = 10;

Playback open_playback(const std::filesystem::path& file) {
    std::string bytes = read_file(file, max_input_log_bytes);
    try {
        Playback playback{Replay(std::move(bytes))};
        if (playback.replay.steps() == 0)
            throw Failure(playback.replay.damage().empty() ? tr_later("It has no steps.")
                                                           : playback.replay.damage());
        playback.skips_pauses = true;
        return playback;
    } catch (const std::runtime_error& error) {
        throw Failure(
            tr_later("Cannot replay {file}. {cause}", file.filename().string(), sentence_of(error)));
    }
}

class ReplayScreen : public Screen {
public:
    ReplayScreen(Context& context, const std::filesystem::path& file)
        : playback_(open_playback(file)), scout_(playback_.replay, context.options.threading),
          presenter_(context.canvas.looks, context.settings) {
        presenter_.names = playback_.replay.label().names;
    }

    void show(Context& context) override {
        Ui& ui = context.ui;
        ui.enter("replay");
        scout_.update(playback_.replay, playback_.is_seeking() ? 0 : scouting_seconds);
        const Vec2 window_px =
            Vec2(context.canvas.screen().w, context.canvas.screen().h) * context.canvas.unit_px();
        const bool moves = !is_paused_ && !playback_.is_at_end() && !scrubbed_to_;
        playback_.speed = speeds[speed_];
        playback_.sight().half_size = view_half_for(window_px);
        playback_.update(moves ? ui.seconds() : 0);
        presenter_.present(playback_, ui.seconds(), window_px, {playback_.sight().eye});
        if (!moves || playback_.speed > 2) presenter_.presentation->cues.clear();
        for (Seat seat = 0; seat < max_players; ++seat)
            if (presenter_.scene->players[seat].present && presenter_.names[seat].empty())
                presenter_.names[seat] = fmt::format("{} {}", unnamed_player.id, seat + 1);
        context.shown = &presenter_;

        Rect strip = view_.show(context, presenter_, playback_);
        show_note(context, strip);
        context.canvas.fill(strip, hud_colour, corner::control);
        strip = strip.inset(space::tight, space::hair);
        show_buttons(context, strip.cut_bottom(height::small));
        show_track(ui, strip);
        // A run that the player is in comes first.
        if (context.visit && context.visit->session().state() == SessionState::Playing) context.closing = 1;
    }

private:
    void show_note(Context& context, Rect strip) {
        const Replay& replay = playback_.replay;
        std::string note;
        if (playback_.is_seeking() &&
            static_cast<double>(replay.step()) + steps_in_a_skip < playback_.position())
            note = tr("Playing up to there…");
        else if (playback_.is_at_end())
            note = replay.damage().empty() ? tr("The end")
                                           : tr("It can be played only this far. {cause}", replay.damage());
        else if (!replay.is_exact())
            note = tr("The rules have changed since this run, so the replay is approximate");
        if (note.empty()) return;
        PlayContext play(context, presenter_, presenter_.scene->self);
        pill(play, {strip.centre().x, strip.y - space::loose}, {}, note);
    }

    void show_buttons(Context& context, Rect row) {
        Ui& ui = context.ui;
        const bool pad = ui.input.device() == Device::Pad;
        const MenuInput menu = view_.shows_build() ? MenuInput{} : ui.input.menu();
        const bool steps = ui.input.uses_arrows();
        const bool clicked_pause = WatchView::chip(ui, row, pad ? "A" : key_label(SDL_SCANCODE_SPACE),
                                                   playback_.is_at_end() ? tr("Again")
                                                   : is_paused_          ? tr_in("a replay", "Play")
                                                                         : tr("Pause"));
        if (ui.view_age() > 0 &&
            (clicked_pause || menu.confirm || (!ui.input.menu().back && ui.shortcut(Verb::Pause)))) {
            is_paused_ = !is_paused_ && !playback_.is_at_end();
            if (playback_.is_at_end()) playback_.seek(0);
        }
        const int skip =
            WatchView::chip(ui, row, tr("Left/Right"), tr("{seconds} s", steps_in_a_skip / ticks_per_second))
                ? 1
            : steps ? menu.step_x
                    : 0;
        if (skip != 0) playback_.seek(playback_.position() + skip * steps_in_a_skip);
        if (WatchView::chip(ui, row, tr("Up/Down"), decimal(speeds[speed_]) + "×"))
            speed_ = (speed_ + 1) % speeds.size();
        if (steps)
            speed_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
                static_cast<std::ptrdiff_t>(speed_) - menu.step_y, 0, std::ssize(speeds) - 1));
        view_.show_chips(ui, row, presenter_, playback_);
        if (WatchView::chip(ui, row, pad ? "B" : key_label(SDL_SCANCODE_ESCAPE), tr("Back")) || ui.back())
            context.closing = 1;
        view_.fit_chips(row);
    }

    /// It seeks when the drag ends, since each seek takes a moment.
    void show_track(Ui& ui, Rect row) {
        Canvas& canvas = ui.canvas;
        const auto steps = static_cast<double>(playback_.replay.steps());
        const auto time_text = [](double step) {
            return clock_text(std::floor(static_cast<float>(step) * tick_seconds));
        };
        canvas.text(row.cut_left(time_width), time_text(scrubbed_to_.value_or(playback_.position())),
                    Font::Small, bright, Align::Centre);
        canvas.text(row.cut_right(time_width), time_text(steps), Font::Small, muted, Align::Centre);
        if (ui.clicked(row.inset(-space::tight, 0)) || scrubbed_to_)
            scrubbed_to_ = steps * saturated((ui.mouse().x - row.x) / row.w);
        if (scrubbed_to_ && !ui.input.mouse().held)
            playback_.seek(*std::exchange(scrubbed_to_, std::nullopt));

        const Rect track = Rect::around(row.centre(), row.w, track_height);
        const auto share =
            static_cast<float>(scrubbed_to_.value_or(playback_.position()) / std::max(steps, 1.0));
        canvas.fill(track, raised_colour, corner::slight);
        canvas.bar(track, share, canvas.swatch(Hue::Yellow));
        canvas.fill(Rect::around({track.x + track.w * share, track.centre().y}, track_height, height::chip),
                    paper, corner::slight);
    }

    Playback playback_;
    Scout scout_;
    Presenter presenter_;
    WatchView view_;
    std::size_t speed_ = usual_speed;
    bool is_paused_ = false;
    std::optional<double> scrubbed_to_;
};

} // namespace

std::unique_ptr<Screen> replay_screen(Context& context, const std::filesystem::path& file) {
    return std::make_unique<ReplayScreen>(context, file);
}

void watch_replay(Context& context, const std::filesystem::path& file) {
    context.attempt([&] {
        context.replays->write();
        context.open(replay_screen(context, file));
    });
}

} // namespace throng::client
