#pragma once

#include "shared/net/messages/messages.hpp"
#include "shared/net/snapshot/packed_traits.hpp"
#include "shared/view/scene.hpp"

// A snapshot is one or more datagrams that each decode alone. Every value in one is coded against the
// "base": the newest state of that thing in the datagrams, up to `Header::base`, that the client received.
// Both ends know exactly which those are, so no entry needs to name its base.
namespace throng {

inline constexpr Tick ticks_per_snapshot = 3;
inline constexpr std::int32_t track_speed_unit = 2; ///< px/s

/// A body on a straight line. Both ends extrapolate it, and it is corrected only when it has drifted.
struct Track {
    enum class State : std::uint8_t { Unseen, Alive, Ended };
    State state = State::Unseen;
    Tick time = 0;
    std::int32_t x = 0, y = 0;   ///< px
    std::int32_t vx = 0, vy = 0; ///< in `track_speed_unit`s
    PackedTraits traits;

    bool alive() const { return state == State::Alive; }
    Vec2 velocity() const { return Vec2(vx, vy) * static_cast<float>(track_speed_unit); }
    Vec2 position_at(double run_time) const {
        return Vec2(x, y) + velocity() * (static_cast<float>(run_time - time) * tick_seconds);
    }
    bool operator==(const Track&) const = default;
};

struct TrackUpdate {
    Layer layer = Layer::Enemies;
    std::uint32_t slot = 0;
    Track track;
    bool coarse = false; ///< far from the player, so worth fewer bits
};

/// The run and its players, which every snapshot carries.
struct Records {
    RunView run;
    std::array<PlayerView, max_players> players;
    THRONG_FIELDS(run, players)
};

/// How the client's inputs are arriving.
struct InputReport {
    Tick newest = 0;   ///< the last tick for which the server has an input
    Tick tightest = 0; ///< the input with least time to spare since the last snapshot; 0 if none came
    std::int32_t spare_ticks = 0; ///< how much that was; negative when it came late
    std::int32_t step_microseconds = 0;
};

struct Header {
    std::uint8_t epoch = 0;
    Sequence sequence = 0;
    Sequence base = 0;
    Tick tick = 0;
    Tick time = 0;
};

/// The first datagram of a snapshot opens with this.
struct Opening {
    InputReport input;
    Records records;
    std::vector<Event> events;
};

inline constexpr std::size_t max_events_per_snapshot = 40;

/// Writes one datagram. Updates go in order of layer and slot.
class DatagramWriter {
public:
    /// `eye` is the player's position, near which new bodies are expected.
    DatagramWriter(const Header& header, Vec2 eye, Opening* opening, const Records& base_records);
    ~DatagramWriter();

    /// False when another update might not fit.
    bool has_room() const;
    std::size_t size() const;

    /// Rounds the update's track to what the client will get.
    void add(TrackUpdate& update, const Track& base);
    Bytes finish();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Reads one datagram in the same order. Bad bytes throw a ProtocolError.
class DatagramReader {
public:
    explicit DatagramReader(ByteView bytes);
    ~DatagramReader();

    const Header& header() const;
    std::optional<Opening> read_opening(const Records& base_records);

    /// Reads which body comes next. False at the end.
    bool next_body(TrackUpdate& update);
    void read_track(TrackUpdate& update, const Track& base);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
