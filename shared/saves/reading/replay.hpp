#pragma once

#include "shared/sim/state/world.hpp"
#include <optional>
#include <string>

namespace throng {

inline constexpr std::size_t max_input_log_bytes = 512 << 20;
/// Twice the keyframe of the fullest arena, with every status on every enemy.
inline constexpr std::size_t max_log_line_bytes = 96 << 20;

/// Plays an input log. Under the rules version that wrote it, every step follows from the first keyframe and
/// is checked against the hashes. Under any other, it starts afresh at each keyframe.
class Replay {
public:
    /// Throws a sentence unless the bytes begin as a log that this version can read.
    explicit Replay(std::string bytes);

    /// Plays one step. False at the end of the log, or where it is damaged.
    bool advance();

    const World& world() const { return world_; }
    bool has_these_rules() const { return has_these_rules_; }

    /// The first tick whose hash was not the log's, under the log's own rules.
    std::optional<Tick> divergence() const { return divergence_; }

    /// Why it stopped before the end of the log; empty if it did not.
    const std::string& damage() const { return damage_; }

    bool is_exact() const { return has_these_rules_ && !divergence_; }

private:
    std::string take_line();
    void read_segment();
    void finish_segment();

    std::string bytes_;
    std::size_t bytes_read_ = 0;
    bool has_these_rules_ = false;
    bool has_keyframes_ = true;
    World world_;
    std::vector<TickInput> inputs_;
    std::size_t next_input_ = 0;
    std::uint64_t expected_hash_ = 0;
    std::uint64_t expected_spot_check_ = 0;
    std::optional<Tick> divergence_;
    std::string damage_;
};

} // namespace throng
