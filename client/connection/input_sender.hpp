#pragma once

#include "shared/net/snapshot/arrivals.hpp"

namespace throng {

/// Chooses when a client sends input, and which frames. Headers are most of a packet, so it sends 30 a second
/// at most, besides those for buttons, and spends them where the input changes.
class InputSender {
public:
    InputSender(std::uint8_t epoch, std::size_t seats) : epoch_(epoch), frames_(seats) {}

    /// Every seat gets a frame for the same ticks, in rising order, before the next `take`.
    void add(std::size_t seat_index, Tick tick, InputFrame frame);

    /// What to send now, if anything. The server has the frames up to `received`.
    std::optional<InputPacket> take(Seconds now, Tick received, Arrivals& arrivals);

private:
    /// What the frames that have not been sent hold, in rising order of haste.
    enum class News : std::uint8_t { None, Slight, Urgent, Button };

    struct Frames {
        std::deque<InputFrame> recent; ///< consecutive, ending at `newest`
        Tick newest = 0;
    };

    Tick newest() const { return frames_.front().newest; }
    bool is_due(Seconds now, Tick made, bool has_new_loss) const;

    std::uint8_t epoch_;
    std::vector<Frames> frames_;
    News news_ = News::None;
    Tick newest_seen_ = 0;          ///< by the last `take`
    std::array<Tick, 3> sent_to_{}; ///< the last tick of each of the last packets, newest first
    int repeats_owed_ = 0;          ///< of the last change
    int urgent_repeats_owed_ = 0;
    Sequence last_loss_told_ = 0;
    double spare_packets_ = 0;
    Seconds last_sent_ = 0;
};

} // namespace throng
