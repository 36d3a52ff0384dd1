#include "client/visit/recorder.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/setup.hpp"

namespace throng::client {
namespace {

constexpr Seconds seconds_between_saves = 60;

} // namespace

void Recorder::update_label() {
    const Content& content = *session_->content();
    const Scene& scene = session_->scene();
    label_.stage = scene.run.stage;
    label_.seconds = static_cast<std::int32_t>(scene.time / ticks_per_second);
    for (Seat seat = 0; seat < max_players; ++seat)
        if (scene.players[seat].present)
            label_.looks[seat] = content.characters[session_->kit(seat).build.character].look;
    if (const std::optional<RunSummary>& summary = session_->results()) {
        label_.outcome = summary->outcome;
        label_.score = summary->score;
        label_.unranked = summary->unranked;
    }
}

void Recorder::update(const std::array<std::string, max_players>& names, Seconds now) {
    if (session_->state() == SessionState::Playing && label_.run != session_->run_id()) {
        const RunSetup& setup = session_->setup();
        label_ = {.run = session_->run_id(),
                  .played_at = unix_now(),
                  .mode = std::string(descriptor_of(setup.mode).title.id),
                  .map = session_->content()->maps[map_of(*session_->content(), setup)].name,
                  .danger = setup.danger,
                  .contest = setup.contest};
        is_open_ = true;
        next_save_ = now + seconds_between_saves;
        file_.clear();
    }
    if (!is_open_ || label_.run != session_->run_id()) return;
    label_.names = names;
    update_label();
    if (!session_->results() && now < next_save_) return;
    next_save_ = now + seconds_between_saves;
    save(!session_->results());
}

void Recorder::save(bool goes_on) {
    if (!is_open_ || label_.run != session_->run_id()) return;
    is_open_ = goes_on;
    if (std::optional<Recording> recording = session_->recording(label_))
        file_ = library_->add(std::move(*recording), goes_on);
}

} // namespace throng::client
