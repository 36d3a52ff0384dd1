#pragma once

#include "shared/saves/log_records.hpp"
#include "shared/sim/state/world.hpp"
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace throng {

// An input log holds all that went into a run, between keyframes. docs/storage.md describes the file.

inline constexpr int log_format_with_keyframes = 1;
inline constexpr int log_format_without_keyframes = 2; ///< but for the first
inline constexpr int log_format_with_spot_checks = 3;  ///< and otherwise the same; a crash report has these
inline constexpr int input_log_format = 3;             ///< the newest
inline constexpr std::size_t steps_between_keyframes = 30 * ticks_per_second;

/// Some steps, and the world that they led to.
struct LogSegment {
    bool opens_log = false; ///< then it has no steps
    RecentSteps steps;
    std::shared_ptr<const World> world;
};

/// Gathers a run into segments. It only copies, so that turning them into bytes can be done off the tick.
class InputLog {
public:
    explicit InputLog(const World& start);

    /// Call after every step.
    void note(const TickInput& input, const World& after);

    /// Ends the present segment early, for a run that is put aside.
    void close_segment(const World& world);

    // The same three, for a caller that has other uses for each copy of the world.
    explicit InputLog(std::shared_ptr<const World> start);
    /// True if the segment must now be closed.
    [[nodiscard]] bool add(const TickInput& input, const World& after);
    void close_segment(std::shared_ptr<const World> world);

    std::vector<LogSegment> take_segments() { return std::exchange(segments_, {}); }

private:
    RecentSteps steps_;
    std::vector<LogSegment> segments_;
};

void add_step(RecentSteps& steps, const TickInput& input);
LoggedSteps record_of(const RecentSteps& steps);
/// The header and the first keyframe.
std::string encode_opening(int format, const World& start);
std::string encode_steps(const LoggedSteps& record);
/// As a packed record.
std::string encode_steps(const StoredSteps& record);

/// A log's file is the bytes of its segments, in order.
std::string encode_segment(const LogSegment& segment);

/// The first segment replaces the file, and later ones add to it. Throws, naming the path and the cause.
void write_segment(const std::filesystem::path& file, const LogSegment& segment);

} // namespace throng
