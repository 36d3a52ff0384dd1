#pragma once

#include "shared/base/clock.hpp"
#include "shared/storage/profile.hpp"
#include <deque>

namespace throng {

/// Decides which receipts a server may put into a profile unasked: its own, for runs that the player was in,
/// and no more than the visit has had time to earn. It lasts through reconnections.
class ReceiptAllowance {
public:
    /// With `left_a_run`, the player had a seat here before, in a run that may have paid since.
    ReceiptAllowance(Seconds now, bool left_a_run);

    void note_run(std::uint64_t run);
    /// True uses some of the allowance up.
    bool admits(const Profile& profile, const PublicKey& server, const Receipt& receipt, Seconds now);

private:
    Seconds spent_until_;
    bool awaits_earlier_run_;
    std::deque<std::uint64_t> runs_; ///< the last few, since a run's last receipt follows its end
};

} // namespace throng
