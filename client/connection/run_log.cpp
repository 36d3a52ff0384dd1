#include "client/connection/run_log.hpp"

#include "shared/math/hash.hpp"
#include "shared/saves/writing/input_log.hpp"

namespace throng {
namespace {

/// Several times the fullest arena's.
constexpr std::size_t max_keyframe_bytes = 8 << 20;
/// Many hours. The rest of a longer run is not recorded.
constexpr std::size_t max_recorded_bytes = 32 << 20;

// Steps come half a second at a time, and it keeps between these two behind the newest.
constexpr double least_steps_in_hand = 8, most_steps_in_hand = 60;
constexpr double steps_worth_skipping = 150, steps_worth_a_keyframe = 1200;
constexpr double pace_change = 0.08;
constexpr Seconds seconds_between_requests = 6;

} // namespace

void RunLog::receive(const LogStart& start, SharedContent content) {
    if (start.keyframe_bytes == 0 || start.keyframe_bytes > max_keyframe_bytes)
        throw ProtocolError("a keyframe of no possible size");
    start_ = start;
    content_ = std::move(content);
    bytes_.clear();
    has_keyframe_ = false;
}

void RunLog::receive(const LogBytes& part) {
    if (!start_) throw ProtocolError("a log with no start");
    if (has_keyframe_ && is_watched_) return playback_->replay.append(part.bytes);
    if (bytes_.size() < max_recorded_bytes) bytes_ += part.bytes;
    if (has_keyframe_ || bytes_.size() < start_->keyframe_bytes) return;

    if (is_watched_) try {
            auto fresh = std::make_unique<Playback>(Replay(content_, std::move(bytes_)));
            if (playback_) fresh->sight() = playback_->sight();
            playback_ = std::move(fresh);
        } catch (const std::runtime_error&) {
            throw ProtocolError("a run that cannot be read");
        }
    has_keyframe_ = true;
}

std::optional<Recording> RunLog::recording(RunLabel label) const {
    if (is_watched_ || !has_keyframe_ || bytes_.size() == start_->keyframe_bytes) return {};
    label.first_stage = start_->first_stage;
    Recording recording{header_for(*content_, std::move(label)), bytes_,
                        hash_bytes(std::string_view(bytes_).substr(0, start_->keyframe_bytes))};
    recording.header.rules_version = start_->rules_version;
    return recording;
}

bool RunLog::update(Seconds now) {
    if (!playback_) return false;
    const Replay& replay = playback_->replay;
    const auto newest = static_cast<double>(replay.steps());
    const double in_hand = newest - playback_->position();
    if (in_hand > steps_worth_skipping) playback_->seek(newest - most_steps_in_hand);
    playback_->speed = in_hand > most_steps_in_hand    ? 1 + pace_change
                       : in_hand < least_steps_in_hand ? 1 - 2 * pace_change
                                                       : 1;
    playback_->update(now - std::exchange(updated_at_, now).value_or(now));

    const bool is_lost = !replay.is_exact() || !replay.damage().empty() ||
                         static_cast<double>(replay.steps() - replay.step()) > steps_worth_a_keyframe;
    if (!is_lost || !has_keyframe_ || now < next_request_) return false;
    next_request_ = now + seconds_between_requests;
    return true;
}

} // namespace throng
