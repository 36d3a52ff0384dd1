#pragma once

#include "shared/saves/reading/replay.hpp"
#include "shared/saves/writing/replay_writer.hpp"

namespace throng {

/// A game records only the steps of a run. This plays them through, and so gives the log its keyframes.
class Indexer {
public:
    /// Throws a sentence unless the bytes are a log.
    explicit Indexer(std::string bytes) : replay_(std::move(bytes)), writer_(replay_.world()) {}

    /// False once there is no more to do.
    bool advance() {
        if (replay_.has_keyframes() || !replay_.is_exact() || !replay_.advance()) return false;
        writer_.note(replay_.last_input(), replay_.world());
        return true;
    }

    /// Nothing if the log has its keyframes already, or does not play whole and exactly.
    std::optional<std::string> finish() {
        if (replay_.has_keyframes() || !replay_.is_exact() || !replay_.damage().empty()) return {};
        return writer_.finish(replay_.world(), replay_.label());
    }

private:
    Replay replay_;
    ReplayWriter writer_;
};

} // namespace throng
