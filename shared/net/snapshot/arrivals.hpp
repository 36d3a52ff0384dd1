#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/snapshot/datagram.hpp"

#include <deque>
#include <map>

namespace throng {

/// Which snapshot datagrams a client has taken in. A gap is left open for a moment, in case its datagram was
/// only overtaken, and then sealed as lost for good: the server codes against exactly this record.
class Arrivals {
public:
    /// False for a duplicate, or one already sealed as lost.
    bool wants(Sequence sequence) const { return sequence > sealed_ && !early_.contains(sequence); }

    void note(const Header& header, Seconds now);
    Acknowledgement acknowledge(Seconds now);

    /// No datagram that is still wanted is coded against anything older.
    Sequence oldest_base() const { return oldest_base_; }
    Sequence sealed() const { return sealed_; }
    double recent_loss() const { return recent_loss_; }

private:
    struct Early {
        Seconds arrived;
        Sequence base;
    };

    void seal(Seconds now);

    Sequence sealed_ = 0;
    Sequence oldest_base_ = 0;
    std::map<Sequence, Early> early_; ///< received beyond a gap
    std::deque<SequenceRange> missing_;
    double recent_loss_ = 0;
};

} // namespace throng
