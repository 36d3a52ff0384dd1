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

private:
    bool wants_keyframe(const World& world) const;

    SharedContent content_;
    std::string lines_;
    RecentSteps steps_;
    /// A line that is complete waits for the next step, since the last line is written differently.
    std::optional<std::pair<std::uint64_t, std::string>> check_and_keyframe_;
    std::int64_t work_ = 0, work_at_keyframe_ = 0;
    Tick fought_ = 0; ///< since the last keyframe
    bool has_shops_ = false;
};

} // namespace throng
