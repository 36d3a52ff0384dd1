#pragma once

#include "shared/saves/writing/input_log.hpp"

namespace throng {

/// Roughly what the last step cost, in bodies moved. Fifty million take about a second.
std::int64_t work_of(const World& world);

/// Makes a log for watching, with keyframes where they are small or where seeking needs them.
class ReplayWriter {
public:
    explicit ReplayWriter(const World& start);

    /// Call after every step.
    void note(const TickInput& input, const World& after);
    std::string finish(const World& end, RunLabel label);

    /// Past this for each half hour begun, keyframes are left out.
    std::size_t most_keyframe_bytes = 14'000'000;

private:
    /// A line of steps, and any keyframe after it.
    struct Part {
        std::string steps, keyframe;
        std::int64_t work; ///< from the start to its end
    };

    bool wants_keyframe(const World& world) const;
    void thin_keyframes();

    SharedContent content_;
    std::vector<Part> parts_;
    RecentSteps steps_;
    /// A line that is complete waits for the next step, since the last line is written differently.
    std::optional<std::pair<std::uint64_t, std::string>> check_and_keyframe_;
    std::int64_t steps_in_all_ = 0, work_ = 0, work_at_keyframe_ = 0;
    Tick fought_ = 0; ///< since the last keyframe
    bool has_shops_ = false;
};

} // namespace throng
