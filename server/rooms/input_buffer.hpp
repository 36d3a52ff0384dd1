#pragma once

#include "shared/net/snapshot/datagram.hpp"

namespace throng {

/// One seat's input frames, each waiting for the tick it was made for. One is used a tick whatever the
/// client sends, so sending faster gains nothing.
class InputBuffer {
public:
    /// The frames end at `last_tick`. `now` is the last tick played.
    void receive(std::span<const InputFrame> frames, Tick last_tick, Tick now, Pace pace = {});

    /// A missing frame repeats the last movement, without its buttons, and soon comes to a stop.
    InputFrame take(Tick tick);

    InputReport take_report();

private:
    struct Entry {
        Tick tick = 0;
        InputFrame frame;
    };

    Tick tick_to_time(std::span<const InputFrame> unheard, Tick last_tick, Pace pace) const;

    std::array<Entry, 128> ring_{};
    InputFrame last_;
    Tick last_real_tick_ = 0;
    InputFrame newest_; ///< of those received
    InputReport report_;
};

} // namespace throng
