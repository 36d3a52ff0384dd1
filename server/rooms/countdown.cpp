#include "server/rooms/countdown.hpp"

#include <algorithm>

namespace throng {

namespace {

constexpr Seconds wait_of_most_strangers = 15;
constexpr Seconds wait_of_some_strangers = 30;
constexpr Seconds wait_of_most_friends = 60;

} // namespace

std::optional<Seconds> Countdown::seconds_left(Readiness readiness, bool among_strangers, Seconds now) {
    if (readiness < Readiness::Some || !among_strangers) fewer_than_some_at_ = now;
    if (readiness < Readiness::Most) fewer_than_most_at_ = now;
    if (readiness == Readiness::All) return 0;
    if (readiness < (among_strangers ? Readiness::Some : Readiness::Most)) return {};
    Seconds start = among_strangers ? fewer_than_some_at_ + wait_of_some_strangers
                                    : fewer_than_most_at_ + wait_of_most_friends;
    if (among_strangers && readiness == Readiness::Most)
        start = std::min(start, fewer_than_most_at_ + wait_of_most_strangers);
    return std::max(start - now, 0.0);
}

} // namespace throng
