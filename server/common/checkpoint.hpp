#pragma once

#include "shared/progress/receipt.hpp"
#include "shared/saves/writing/input_log.hpp"

namespace throng {

struct SeatHolder {
    PublicKey profile{}; ///< all zeros for a bot
    std::string name;

    bool is_bot() const { return profile == PublicKey{}; }
};

using SeatHolders = std::array<std::optional<SeatHolder>, max_players>;

/// All that a room needs to go on with a run.
struct Checkpoint {
    std::uint64_t run = 0;
    std::string room;
    std::shared_ptr<const World> world;
    SeatHolders seats;
    bool is_private = false;
    std::vector<PublicKey> kicked;
    std::int64_t step = 0; ///< how many led to the world, with those that took no tick
    bool allows_spectators = true;

    // For one that has been played on from its keyframe, and has not been saved since.
    bool is_replayed = false;
    std::vector<Receipt> drafts; ///< of what those steps earned

    bool seats_its_players() const {
        return std::ranges::equal(world->players, seats, {}, &Player::present,
                                  [](const auto& holder) { return holder.has_value(); });
    }

    /// A profile is paid for the first of its seats, and a bot for none.
    bool earns(Seat seat) const {
        const auto is_same = [&](const std::optional<SeatHolder>& other) {
            return other && other->profile == seats[seat]->profile;
        };
        return seats[seat] && !seats[seat]->is_bot() &&
               std::none_of(seats.begin(), seats.begin() + seat, is_same);
    }

    /// Whether the seat has a receipt in this world of the run. From the first cheat on, the last honest one
    /// stands.
    bool is_paid(const World& later, Seat seat) const {
        return earns(seat) && sequence_of(later, seat) > 0 && !later.run.cheated;
    }
};

/// Some of a run's steps, which carry it on from its keyframe.
struct SavedSteps {
    std::uint64_t run = 0;
    std::int64_t first_step = 0;
    RecentSteps steps;
    std::uint64_t spot_check = 0; ///< of the world after them
    /// Only where a checkpoint follows them, which may reach the disk later than the next steps.
    std::optional<SeatHolders> seats;
    std::vector<PublicKey> kicked;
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
    SharedContent content;                ///< whose challenges they may finish
};

/// For the server's history.
struct FinishedRun {
    std::uint64_t run = 0;
    std::string room;
    Mode mode = Mode::Waves;
    std::string map, danger; ///< ids
    Outcome outcome = Outcome::Unfinished;
    std::int64_t stage = 0, seconds = 0;
    std::vector<SeatHolder> players;
    std::vector<std::string> mods; ///< ids
};

} // namespace throng
