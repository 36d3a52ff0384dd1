#pragma once

#include "shared/saves/reading/log_lines.hpp"
#include "shared/sim/state/world.hpp"
#include "shared/sim/step/step.hpp"

#include <functional>
#include <map>
#include <optional>

namespace throng {

/// A day of play.
inline constexpr std::int64_t max_log_steps = std::int64_t{24} * 3600 * ticks_per_second;
inline constexpr std::size_t max_unpacked_log_bytes = std::size_t{2} << 30;

/// Plays an input log. Under the rules that wrote it, every step follows from the first keyframe and is
/// checked against the hashes. Under any other, it starts afresh at each keyframe.
class Replay {
public:
    /// Throws a sentence unless the bytes begin as a log that this version can read.
    explicit Replay(std::string bytes);
    /// Of a run that is going on, from the line of a keyframe. It throws likewise.
    Replay(SharedContent content, std::string keyframe);
    /// More whole lines.
    void append(std::string_view lines);

    /// Plays one step. False at the end of the log, or where it is damaged.
    bool advance();
    /// Goes to the last keyframe up to that step, unless it is nearer already. `advance` does the rest.
    void approach(std::int64_t step);

    /// A packed world after that step, from which `approach` may start too.
    void remember(std::int64_t step, SharedContent content, std::string world);
    /// Whether the last step has one of the log's own after it.
    bool is_at_keyframe() const;

    const World& world() const { return world_; }
    const RunLabel& label() const { return label_; }
    /// The input of the last step, until the next call of either.
    const TickInput& last_input() const { return inputs_.at(next_input_ - 1); }
    std::int64_t step() const { return step_; }
    /// Up to any damage that has been found.
    std::int64_t steps() const { return segments_.empty() ? 0 : segments_.back().end; }
    /// Whether there is one at its end, which a log gets once it has been played through.
    bool has_keyframes() const { return segments_.empty() || segments_.back().keyframe != 0; }

    bool has_these_rules() const { return has_these_rules_; }
    /// The first tick whose hash was not the log's, under the log's own rules.
    std::optional<Tick> divergence() const { return divergence_; }
    /// Why it stops before the end of the file; empty if it does not.
    const Sentence& damage() const { return damage_; }
    bool is_exact() const { return has_these_rules_ && !divergence_; }

    /// Those take too long for a frame. The spot checks are made in any case.
    bool checks_state_hashes = true;
    std::function<void(World&, const TickInput&)> rules = throng::step;

private:
    /// A line of steps. Places are in `bytes_`.
    struct Segment {
        std::size_t place = 0;
        std::size_t keyframe = 0; ///< 0 if none follows it
        std::int64_t end = 0;
        std::size_t reload = 0; ///< 1 + the last segment so far that has new content
    };

    std::string line_at(std::size_t place) const;
    void list_segments();
    void load_keyframe(std::size_t segments_before);
    void load_mark(std::int64_t step);
    void read_segment();
    void finish_segment();
    void cut_off(std::size_t segment, const Sentence& cause);

    std::string bytes_;
    std::size_t first_keyframe_ = 0, bytes_listed_ = 0, bytes_unpacked_ = 0;
    std::vector<Segment> segments_;
    std::map<std::int64_t, std::pair<SharedContent, std::string>> marks_;
    bool alternates_ = false; ///< steps and keyframes, as format 1 does
    bool has_these_rules_ = true;
    RunLabel label_;
    SharedContent first_content_;

    World world_;
    std::int64_t step_ = 0;
    std::size_t next_segment_ = 0;
    std::vector<TickInput> inputs_;
    std::size_t next_input_ = 0;
    std::uint64_t expected_hash_ = 0;
    std::uint64_t expected_spot_check_ = 0;
    std::optional<Tick> divergence_;
    Sentence damage_;
};

} // namespace throng
