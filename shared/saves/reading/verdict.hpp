#pragma once

#include "shared/saves/boards.hpp"
#include "shared/saves/log_records.hpp"

#include <functional>

// How a board comes to believe a score: it plays the run's steps itself.

namespace throng {

inline constexpr std::size_t max_submission_bytes = 4 << 20;
/// Three hours.
inline constexpr std::int64_t max_submission_steps = std::int64_t{3} * 3600 * ticks_per_second;

/// A log without its content and its keyframes, which a board would not believe. Throws a sentence.
std::string submission_of(std::string_view log);

struct Judgement {
    Verdict verdict = Verdict::Unreadable;
    Score score;
};

/// `must_stop` is asked now and then, and ends it as `TooLong`.
Judgement judge(std::string_view submission, std::chrono::system_clock::time_point now,
                const std::function<bool()>& must_stop);

} // namespace throng
