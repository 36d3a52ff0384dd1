#include "client/app/game.hpp"

#include "client/connection/content_cache.hpp"
#include "shared/storage/profile.hpp"
#include <fmt/format.h>

#include <SDL_events.h>
#include <SDL_mouse.h>
#include <imgui.h>

#include "shared/base/text.hpp"
#include "shared/content/maps.hpp"
#include "shared/content/mods/file_tree.hpp"
#include <cstdio>
#include <thread>

namespace throng::client {
namespace {

/// A longer frame is shown as this long, so a stall does not skip every animation.
constexpr float longest_frame_seconds = 0.25f;
constexpr float tallest_phone_points = 500;
/// A browser's repaints come a little early or late.
constexpr Seconds repaint_jitter = 0.003;

} // namespace

Game::Game(Options options)
    : options_(std::move(options)), settings_(options_.data_dir / "settings.toml"),
      cache_(std::make_shared<ContentCache>(options_.data_dir)),
      window_(options_.width, options_.height,
              options_.screenshot.empty() ? Window::Unseen::Refused : Window::Unseen::Allowed),
      renderer_(looks_.atlas()), input_(settings_.values.bindings),
      canvas_(window_.handle(), renderer_, looks_), ui_(canvas_, input_),
      replays_(options_.data_dir, options_.threading),
      context_{options_, settings_.values, ui_, canvas_, mods_} {
    context_.replays = &replays_;
    context_.find_saved_run = [this] {
        return saved_run_of(options_, context_.profile->identity(), save_news_);
    };
    context_.find_own_boards = [this] { return own_boards(options_); };
    context_.take_up_profile = [this](const std::filesystem::path& file) {
        troubles_.take_up_profile(context_, file);
    };
    context_.has_page = has_page_to_serve(options_);
    context_.screens.push_back(title_screen());
    troubles_.open_storage(context_);
    if (!settings_.problem().empty())
        troubles_.report(msgid("Settings not loaded"), *mentioned_.insert(settings_.problem()).first);
    mention_warnings();
    if (const std::optional<Venue>& venue = options_.venue)
        begin_visit(venue->kind == Venue::Kind::Host ? context_.reach.applied_to(*venue) : *venue,
                    venue->kind == Venue::Kind::Solo);
    if (!options_.replay.empty()) context_.screens.push_back(replay_screen(context_, options_.replay));
    // Last, so that a start that fails prints its sentence without the sound system's own complaints.
    mixer_.emplace();
    window_.set_icon(looks_);
}

void Game::mention_warnings() {
    if (const auto& warnings = mods_.content()->warnings; !warnings.empty())
        Troubles::mention(context_,
                          followed_by(warnings.front(), warnings.size() > 1
                                                            ? tr_later("The Mods screen lists more warnings.")
                                                            : Sentence()));
}

void Game::follow_mods(Seconds now) {
    Visit* visit = context_.visit.get();
    if (visit && !visit->is_own()) return;
    if (mods_.watch(now)) {
        mention_warnings();
        cache_->remember(mods_.content());
        visit ? visit->session().reload_content() : context_.toast(tr("The content was reloaded."));
    }
    if (!visit) context_.profile->set_content(mods_.content());
}

/// Null while a server's is on its way.
const SharedContent* Game::shown_content() {
    Visit* visit = context_.visit.get();
    if (context_.shown && context_.shown != visit) return &context_.shown->source->content();
    if (!visit) return &mods_.content();
    return visit->session().state() == SessionState::Connecting ? nullptr : &visit->session().content();
}

/// Between frames, since what a frame draws points into the looks.
void Game::take_up_art() {
    for (const Cell cell : looks_.bake_wanted_letters()) renderer_.load(looks_.atlas(), cell);
    const std::shared_ptr<const Art>& art = shown_content_->art ? shown_content_->art : built_in_art();
    if (art == looks_.art()) return;
    for (const Sentence& trouble : looks_.use(art)) Troubles::mention(context_, trouble);
    for (const Sentence& trouble : mixer_->use(art)) Troubles::mention(context_, trouble);
    renderer_.load(looks_.atlas());
}

void Game::finish() {
    context_.visit.reset();
    replays_.write();
    context_.profile->write();
    settings_.save();
    for (const Sentence& trouble : {save_news_.trouble, context_.profile->trouble()})
        if (!trouble.empty()) throw Failure(tr_later("Not everything was saved. {cause}", trouble));
    mention_troubles();
}

void Game::save() {
    if (context_.visit) context_.visit->save();
    replays_.write();
    context_.profile->write();
    settings_.save();
}

void Game::restore_graphics() {
    renderer_.load(looks_.atlas());
    canvas_.reload();
}

void Game::mention_troubles() {
    std::set<Sentence> present = save_news_.warnings;
    present.insert({save_news_.trouble, context_.profile->trouble(), settings_.problem()});
    for (const Sentence& sentence : present)
        if (!sentence.empty() && !mentioned_.contains(sentence)) Troubles::mention(context_, sentence);
    mentioned_ = std::move(present);
}

void Game::begin_visit(const Venue& venue, bool start_at_once) {
    std::unique_ptr<OwnServer> server =
        start_server(venue, options_, mods_, player_name(options_, settings_.values),
                     context_.profile->identity().public_key(), save_news_);
    mention_troubles();
    cache_->remember(mods_.content());
    context_.visit = std::make_unique<Visit>(venue, std::move(server), options_, context_.profile, replays_,
                                             cache_, looks_, settings_.values);
    visit_depth_ = context_.screens.size();
    context_.screens.push_back(visit_screen(start_at_once));
}

void Game::hear() {
    input_.begin_frame();
    for (SDL_Event event; events_.next(event);) {
        context_.quitting |= event.type == SDL_QUIT;
        if (event.type == SDL_DROPFILE) {
            take_dropped(event.drop.file);
            SDL_free(event.drop.file);
        }
        // The keys that choose an input method's word are not for the game, or the field.
        if (event.type == SDL_KEYDOWN && !input_.composition.empty()) continue;
        input_.handle(event);
        canvas_.handle(event);
        if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
        mixer_->handle(event);
    }
    input_.end_events(steady_now());
}

void Game::apply_requests() {
    auto& screens = context_.screens;
    for (; context_.closing > 0; --context_.closing) screens.pop_back();
    if (std::exchange(context_.leaving, false)) {
        screens.resize(visit_depth_);
        context_.visit.reset();
        if (!save_news_.trouble.empty())
            troubles_.report(msgid("The run was not saved"), std::exchange(save_news_.trouble, {}));
    }
    if (context_.opening) screens.push_back(std::move(context_.opening));
    if (!context_.visiting) troubles_.show(context_);
    const std::optional<Venue> venue = std::exchange(context_.visiting, std::nullopt);
    if (!venue) return;
    if (venue->browses) return screens.push_back(rooms_screen(*venue));
    try {
        begin_visit(*venue, false);
    } catch (const std::runtime_error& error) {
        screens.push_back(notice_screen(tr("Could not start"), sentence_of(error).text(), try_again(*venue)));
    }
}

void Game::apply_settings() {
    Settings& settings = settings_.values;
    if (input_.key_pressed(SDL_SCANCODE_F11))
        settings.window =
            settings.window == WindowMode::Windowed ? WindowMode::Borderless : WindowMode::Windowed;
    window_.set_mode(settings.window);
    window_.set_vsync(settings.vsync);
    mixer_->set_volumes(settings.master_volume, settings.music_volume, settings.effects_volume);
    canvas_.palette = &palette_of(settings);

    // Not on every frame of a dragged slider.
    if (last_frame_ - last_saved_ < 1 && !context_.quitting) return;
    const Seconds began = steady_now();
    settings_.save();
    // Windows takes a second to give up on a file that is in use, which is too long to spend every second.
    last_saved_ = last_frame_ + 30 * (steady_now() - began);
    mention_troubles();
}

float Game::interface_scale() const {
    const bool is_on_phone =
        in_browser && window_.size_px().y / window_.pixels_per_point() < tallest_phone_points;
    return is_on_phone ? largest_ui_scale * std::min(settings_.values.ui_scale, 1.f)
                       : settings_.values.ui_scale;
}

/// One that no screen has taken.
void Game::take_up_dropped_file() {
    const std::optional<std::filesystem::path> file = std::exchange(context_.dropped_file, {});
    if (!file) return;
    if (has_extension(*file, ".json"))
        context_.toast(tr("To import a profile, drop it on Settings, under Profile."));
    else if (looks_like_mod(*file))
        install_mod(context_, *file);
    else if (context_.visit && context_.visit->session().state() == SessionState::Playing)
        context_.toast(tr("A replay can be watched once this run is over."));
    else
        watch_replay(context_, *file);
}

void Game::keep_replays() {
    constexpr Seconds time_in_a_menu = 0.008;
    const bool is_busy = context_.shows_world && ui_.view() != "results";
    if (options_.threading == Threading::Polled) is_busy ? replays_.write() : replays_.work(time_in_a_menu);
    if (const Sentence trouble = replays_.take_trouble();
        !trouble.empty() && !std::exchange(has_mentioned_replays_, true))
        Troubles::mention(context_, trouble);
}

void Game::show_screens(float seconds) {
    canvas_.begin(window_.size_px(), interface_scale(), last_frame_ - started_);
    const bool over_overlay =
        overlays_.wants_pointer() && !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    ui_.begin(seconds, input_.mouse().position_px * window_.pixels_per_point() / canvas_.unit_px(),
              !over_overlay);
    context_.shows_world = false;
    input_.takes_knocks = false;
    input_.hears_lent_pads = true;
    const Visit* visit = context_.visit.get();
    context_.shown = context_.visit.get();
    // A lost connection comes to the front, past settings opened from the pause menu.
    if (visit && context_.visit->session().state() == SessionState::Failed)
        context_.screens.resize(visit_depth_ + 1);
    context_.screens.back()->show(context_);
    ui_.end();
    take_up_dropped_file();
    show_mod_problems(context_);
    show_toasts(context_);
    if (const SharedContent* content = shown_content()) shown_content_ = *content;

    context_.shows_world &= context_.shown && context_.shown->presentation;
    if (std::exchange(showed_world_, context_.shows_world) != context_.shows_world) curtain_ = 1;
    if (curtain_ > 0) dim_behind(canvas_, curtain_ * curtain_);
    curtain_ -= seconds * 2.2f;
    overlays_.show(context_, seconds * 1000, world_draw_calls_);
    canvas_.end();
    // An input method would otherwise take the movement keys for text.
    if (const bool typing = (input_.typing && !in_browser) || ImGui::GetIO().WantTextInput;
        typing != (SDL_IsTextInputActive() == SDL_TRUE)) {
        typing ? SDL_StartTextInput() : SDL_StopTextInput();
        input_.composition.clear();
    }
    SDL_ShowCursor(input_.device() == Device::Mouse || overlays_.wants_pointer() ? SDL_ENABLE : SDL_DISABLE);
}

void Game::play_sounds(Seconds now) {
    mixer_->keep_device_open(now);
    for (const Cue& cue : std::exchange(ui_.cues, {})) mixer_->play(cue, now);
    const Presenter* shown = context_.shown;
    if (shown && shown->presentation)
        for (const Cue& cue : std::exchange(shown->presentation->cues, {})) mixer_->play(cue, now);
    const bool is_between_runs = context_.visit && shown == context_.visit.get() &&
                                 context_.visit->session().state() != SessionState::Playing;
    if (!shown || !shown->scene || is_between_runs) return mixer_->set_music("menu", 0);
    const RunView& run = shown->scene->run;
    const float pressure =
        run.boss != no_def || run.overrun ? 1 : 0.2f + 0.8f * static_cast<float>(run.pressure) / 100;
    mixer_->set_music(shown->source->content()->maps[shown->scene->arena.map].look,
                      run.phase == Phase::Combat ? (run.paused ? 0.1f : pressure) : 0);
}

void Game::wait_for_next_frame() {
    const float cap = window_.minimised() ? 30 : settings_.values.frame_cap;
    const Seconds now = steady_now();
    next_frame_ = cap > 0 ? pacer_.next_frame(now, std::max(cap, 10.f)) : now;
    if (!in_browser) std::this_thread::sleep_for(std::chrono::duration<Seconds>(next_frame_ - now));
}

bool Game::is_frame_due() const {
    return steady_now() + repaint_jitter >= next_frame_;
}

bool Game::frame() {
    hear();
    play();
    return !context_.quitting;
}

void Game::play_while_held() {
    input_.begin_frame();
    input_.end_events(steady_now());
    play();
    input_.begin_frame(); // for `hear`, which this has interrupted
}

void Game::play() {
    context_.language.follow(shown_content_);
    apply_requests();
    if (!is_unseen) take_up_art();
    const Seconds now = steady_now();
    const float seconds =
        std::min(static_cast<float>(now - std::exchange(last_frame_, now)), longest_frame_seconds);
    {
        std::unique_lock<std::mutex> lock;
        if (context_.visit) {
            lock = context_.visit->lock();
            context_.visit->is_unseen = is_unseen;
            context_.visit->update(input_, seconds, window_.size_px());
        }
        follow_mods(now);
        show_screens(seconds);
        play_sounds(now);
    }
    const bool shooting = !options_.screenshot.empty() && now - started_ >= options_.after_seconds;
    if ((!window_.minimised() && !is_unseen) || shooting) {
        const Vec2 size = window_.size_px();
        if (!context_.shows_world) fill_backdrop(backdrop_, looks_, settings_.values, size, now - started_);
        renderer_.begin(rounded(size.x), rounded(size.y), settings_.values.low_effects);
        renderer_.draw_world(context_.shows_world ? context_.shown->presentation->frame : backdrop_);
        world_draw_calls_ = renderer_.draw_calls();
        canvas_.render();
        if (shooting) window_.save_screenshot(options_.screenshot);
        window_.show_frame();
    }
    // Nobody is there to dismiss the autopilot's failure.
    context_.quitting |=
        shooting || (options_.autopilot && options_.screenshot.empty() && !context_.failure.empty());
    if (options_.threading == Threading::Polled) context_.profile->write();
    keep_replays();
    apply_settings();
    wait_for_next_frame();
}

} // namespace throng::client
