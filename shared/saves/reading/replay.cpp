#include "shared/saves/reading/replay.hpp"

#include "shared/base/errors.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/logged_inputs.hpp"
#include "shared/saves/reading/packed_columns.hpp"

#include <algorithm>

namespace throng {

Replay::Replay(std::string bytes) : bytes_(std::move(bytes)) {
    std::string_view rest = bytes_;
    LogHeader header = take_log_header(rest);
    alternates_ = header.input_log_format == 1;
    has_these_rules_ = header.rules_version == rules_version;
    label_ = std::move(header.label);
    first_content_ = load_content(std::move(header.content));
    first_keyframe_ = bytes_.size() - rest.size();
    world_ = load_world(first_content_, take_log_line(rest));
    bytes_listed_ = bytes_.size() - rest.size();
    list_segments();
}

Replay::Replay(SharedContent content, std::string keyframe)
    : bytes_(std::move(keyframe)), bytes_listed_(bytes_.size()), first_content_(std::move(content)),
      world_(load_world(first_content_, line_at(0))) {}

void Replay::append(std::string_view lines) {
    if (!damage_.empty()) return;
    if (bytes_.size() + lines.size() > max_input_log_bytes)
        return void(damage_ = tr_later("The log is too long."));
    bytes_ += lines;
    list_segments();
}

std::string Replay::line_at(std::size_t place) const {
    std::string_view rest = std::string_view(bytes_).substr(place);
    return take_log_line(rest);
}

void Replay::list_segments() try {
    for (std::string_view rest = std::string_view(bytes_).substr(bytes_listed_); !rest.empty();
         bytes_listed_ = bytes_.size() - rest.size()) {
        const std::string line = take_log_line(rest);
        bytes_unpacked_ += line.size();
        if (bytes_unpacked_ > max_unpacked_log_bytes || steps() > max_log_steps)
            throw Failure(tr_later("The log is too long."));
        if (!has_keyframes() && (alternates_ || is_packed(line))) {
            segments_.back().keyframe = bytes_listed_;
            continue;
        }
        const LoggedSteps record = read_steps(line);
        segments_.push_back({.place = bytes_listed_,
                             .end = steps() + record.steps,
                             .reload = record.reloads()    ? segments_.size() + 1
                                       : segments_.empty() ? 0
                                                           : segments_.back().reload});
    }
} catch (const std::runtime_error& error) {
    damage_ = sentence_of(error);
}

void Replay::load_keyframe(std::size_t segments_before) {
    const Segment last =
        segments_before == 0 ? Segment{.keyframe = first_keyframe_} : segments_[segments_before - 1];
    SharedContent content = first_content_;
    if (last.reload > 0)
        for (const TickInput& input :
             inputs_of(*content, read_steps(line_at(segments_[last.reload - 1].place))))
            if (input.content) content = input.content;
    world_ = load_world(content, line_at(last.keyframe));
    step_ = last.end;
    next_segment_ = segments_before;
    next_input_ = inputs_.size();
    // A keyframe may leave out what no step reads.
    checks_state_hashes &= segments_before == 0;
}

void Replay::load_mark(std::int64_t step) {
    const auto& [content, packed] = marks_.at(step);
    world_ = load_world(content, packed);
    next_segment_ = std::ranges::upper_bound(segments_, step, {}, &Segment::end) - segments_.begin();
    const std::int64_t first = next_segment_ == 0 ? 0 : segments_[next_segment_ - 1].end;
    read_segment();
    next_input_ = static_cast<std::size_t>(step - first);
    step_ = step;
    checks_state_hashes = false;
}

void Replay::remember(std::int64_t step, SharedContent content, std::string world) {
    marks_[step] = {std::move(content), std::move(world)};
}

bool Replay::is_at_keyframe() const {
    return next_segment_ > 0 && next_segment_ <= segments_.size() &&
           segments_[next_segment_ - 1].end == step_ && segments_[next_segment_ - 1].keyframe != 0;
}

void Replay::read_segment() {
    const LoggedSteps record = read_steps(line_at(segments_[next_segment_].place));
    inputs_ = inputs_of(*world_.content, record);
    next_input_ = 0;
    ++next_segment_;
    expected_spot_check_ = record.spot_check;
    expected_hash_ = record.state_hash;
}

void Replay::finish_segment() {
    if (is_exact() && ((expected_spot_check_ != 0 && spot_check(world_) != expected_spot_check_) ||
                       (checks_state_hashes && expected_hash_ != 0 && state_hash(world_) != expected_hash_)))
        divergence_ = world_.tick;
    if (!is_exact() && segments_[next_segment_ - 1].keyframe != 0) load_keyframe(next_segment_);
}

void Replay::cut_off(std::size_t segment, const Sentence& cause) {
    segments_.resize(segment);
    if (!segments_.empty()) segments_.back().keyframe = 0;
    damage_ = cause;
}

bool Replay::advance() {
    if (step_ >= steps()) return false;
    try {
        if (next_input_ == inputs_.size()) read_segment();
        ++step_;
        rules(world_, inputs_[next_input_++]);
        if (next_input_ == inputs_.size()) finish_segment();
        return true;
    } catch (const std::runtime_error& error) {
        cut_off(next_segment_, sentence_of(error));
        if (!segments_.empty()) segments_.back().end = step_;
        return false;
    }
}

void Replay::approach(std::int64_t step) {
    // The last keyframe may have no horde, so the end is played up to.
    const std::int64_t latest = std::min(step, steps() - 1);
    std::size_t before = std::ranges::upper_bound(segments_, latest, {}, &Segment::end) - segments_.begin();
    while (before > 0 && segments_[before - 1].keyframe == 0) --before;
    const std::int64_t keyframe = before == 0 ? 0 : segments_[before - 1].end;
    const auto later_mark = marks_.upper_bound(latest);
    const std::int64_t mark = later_mark == marks_.begin() ? 0 : std::prev(later_mark)->first;
    if (step_ <= step && step_ >= std::max(keyframe, mark)) return;
    try {
        mark > keyframe ? load_mark(mark) : load_keyframe(before);
    } catch (const std::runtime_error& error) {
        marks_.clear();
        cut_off(before, sentence_of(error));
        load_keyframe(0);
    }
}

} // namespace throng
