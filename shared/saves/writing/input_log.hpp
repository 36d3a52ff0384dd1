#pragma once

#include "shared/saves/log_records.hpp"
#include "shared/sim/state/world.hpp"
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace throng {

// An input log holds all that went into a run, between keyframes. docs/storage.md describes the file.

inline constexpr int input_log_format = 4;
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
/// With what can be told from the world. The names are the caller's to fill in.
RunLabel label_of(const World& world);
std::uint64_t seal_of(LoggedSteps record);

// The lines of a log.
LogHeader header_for(const Content& content, RunLabel label);
std::string encode_header(const LogHeader& header);
std::string encode_keyframe(const World& world);
/// The header and the first keyframe.
std::string encode_opening(const World& start);
std::string encode_steps(const LoggedSteps& record);
/// With a spot check and a seal, and perhaps a state hash.
std::string encode_steps(const RecentSteps& steps, std::uint64_t spot_check, std::uint64_t state_hash = 0);
/// As a packed record.
std::string encode_steps(const StoredSteps& record);

/// A log's file is the bytes of its segments, in order.
std::string encode_segment(const LogSegment& segment);

/// The first segment replaces the file, and later ones add to it. Throws, naming the path and the cause.
void write_segment(const std::filesystem::path& file, const LogSegment& segment);

} // namespace throng
