#pragma once

#include "shared/progress/receipt.hpp"
#include "shared/saves/writing/input_log.hpp"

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

    /// A profile is paid for the first of its seats, and a bot for none.
    bool earns(Seat seat) const {
        const auto is_same = [&](const std::optional<SeatHolder>& other) {
            return other && other->profile == seats[seat]->profile;
        };
        return seats[seat] && !seats[seat]->is_bot() &&
               std::none_of(seats.begin(), seats.begin() + seat, is_same);
    }
};

/// For the end of an input log's file.
struct LogPiece {
    std::string file_name;
    LogSegment segment;
};

/// The state of a run, to be stored in one transaction. It makes any earlier save of the run needless.
struct RunSave {
    std::uint64_t run = 0;
    std::optional<Checkpoint> checkpoint; ///< none once the run is over
    std::vector<Receipt> drafts;          ///< the latest for each seat
};

} // namespace throng
