#pragma once

#include "shared/progress/receipt.hpp"

namespace throng {

struct SeatHolder {
    PublicKey profile{}; ///< all zeros for a bot
    std::string name;

    bool is_bot() const { return profile == PublicKey{}; }
};

/// All that a room needs to go on with a run.
struct Checkpoint {
    std::uint64_t run = 0;
    std::string room;
    std::shared_ptr<const World> world;
    std::array<std::optional<SeatHolder>, max_players> seats;
    bool is_private = false;
    std::vector<PublicKey> kicked;
};

/// The state of a run, to be stored in one transaction. It makes any earlier record of the run needless.
struct RunRecord {
    std::uint64_t run = 0;
    std::optional<Checkpoint> checkpoint; ///< none once the run is over
    std::vector<Receipt> drafts;          ///< the latest for each seat
};

} // namespace throng
