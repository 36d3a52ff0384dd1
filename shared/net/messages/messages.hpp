#pragma once

#include "shared/net/messages/content_sync.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/net/messages/notice.hpp"
#include "shared/net/messages/receipt_sync.hpp"
#include "shared/net/protocol.hpp"
#include "shared/saves/boards.hpp"
#include "shared/sim/state/events.hpp"
#include "shared/view/summary.hpp"

#include <variant>

// Everything that crosses the network after the handshake, but for snapshots.
namespace throng {

// A connection drives none to four seats, and has one view of the run.

// From a client, reliably. Login or Browse comes first.

struct Login {
    std::string name;
    std::string password;
    std::string room;
    std::optional<RunSetup> setup;
    std::uint64_t content_fingerprint = 0; ///< of the client's built-in content, which need not be sent
    bool returning = false;           ///< after a lost connection: if `room` has closed, any other will do
    std::vector<PublicKey> discarded; ///< issuers whose receipts the player does not want counted
    Allocation allocation;
    RoomWish wish = RoomWish::Any;
    std::uint8_t seats = 1; ///< with none it only watches
    std::uint8_t party = 1; ///< how many seats a room should have free, for others at the same screen
    bool records = false;   ///< it wants the runs' input logs
    THRONG_FIELDS(name, password, room, setup, content_fingerprint, returning, discarded, allocation, wish,
                  seats, party, records)
};

/// In place of a Login. The server answers with a RoomList or a BoardList, and hangs up.
struct Browse {
    std::string password;
    bool wants_boards = false;
    std::uint32_t log_bytes = 0; ///< of a run for a board, which follows once the server asks for it
    THRONG_FIELDS(password, wants_boards, log_bytes)
};

/// Part of an input log, in either direction.
struct LogBytes {
    std::string bytes;
    THRONG_FIELDS(bytes)
};

struct Choose {
    DefIndex character = 0;
    bool ready = false;
    Seat seat = 0;
    THRONG_FIELDS(character, ready, seat)
};

struct Configure {
    RunSetup setup;
    THRONG_FIELDS(setup)
};

struct SetView {
    float half_width = view_half_size.x;
    Seat follows = 0;
    bool is_over_stream = false;   ///< some of the way is TCP, which queues what UDP would lose
    std::uint8_t also_follows = 0; ///< a bit for each seat that shares the screen
    float zoom = 1;
    bool has_bodies = true; ///< not for one who looks at another connection's view
    THRONG_FIELDS(half_width, follows, is_over_stream, also_follows, zoom, has_bodies)
    bool operator==(const SetView&) const = default;
};

/// While a player is not looking, as in a hidden tab, the autopilot has their seats. It lasts for one run.
struct SetAway {
    bool is_away = false;
    THRONG_FIELDS(is_away)
};

struct SetName {
    std::string name;
    THRONG_FIELDS(name)
};

struct ReloadContent {};

/// The autopilot at the client's end is playing this run.
struct DeclareAutopilot {};

/// From a spectator whose copy of the run has gone astray, or has fallen behind.
struct AskKeyframe {};

struct Say {
    std::string text;
    THRONG_FIELDS(text)
};

/// A line of chat that began with a slash, without that.
struct AdminCommand {
    std::string line;
    THRONG_FIELDS(line)
};

// These four are the leader's.

struct Kick {
    PublicKey profile{}; ///< a seat could have changed hands on the way
    THRONG_FIELDS(profile)
};

struct SetBot {
    Seat seat = 0;
    bool present = false;
    THRONG_FIELDS(seat, present)
};

struct SetPrivate {
    bool is_private = false;
    THRONG_FIELDS(is_private)
};

struct AllowSpectators {
    bool allows = true;
    THRONG_FIELDS(allows)
};

using ClientMessage =
    std::variant<Login, Choose, Configure, SetView, SeatCommand, ReloadContent, Allocate, AskInventory,
                 SyncBatch, Browse, Say, Kick, SetBot, SetPrivate, SetAway, SetName, AllowSpectators,
                 DeclareAutopilot, AskKeyframe, LogBytes, AskPiece, HasContent, ChooseMods, AdminCommand>;

// From the server, reliably.

struct Welcome {
    std::vector<Seat> seats; ///< in rising order; those that were held for the profile, if any were
    Lobby lobby;
    bool in_run = false; ///< the seats were held in a run, and a RunStart follows
    THRONG_FIELDS(seats, lobby, in_run)
};

struct CommandReply {
    std::string text;
    THRONG_FIELDS(text)
};

/// From a server that is about to turn a banned player away.
struct BanTerms {
    std::string reason;
    std::int64_t seconds_left = 0; ///< 0 for good
    THRONG_FIELDS(reason, seconds_left)
};

struct RunStart {
    std::uint64_t run_id = 0;
    std::uint8_t epoch = 0; ///< tells this run's datagrams from late ones of the last
    RunSetup setup;
    THRONG_FIELDS(run_id, epoch, setup)
};

struct KitUpdate {
    Seat seat = 0;
    Kit kit;
    THRONG_FIELDS(seat, kit)
};

struct Announcements {
    std::vector<Event> events;
    THRONG_FIELDS(events)
};

/// From a server that is about to turn a player away for lack of room.
struct Elsewhere {
    std::string hub; ///< where quick play may find another
    THRONG_FIELDS(hub)
};

/// The run's input log begins, or begins again. LogBytes then bring a keyframe in parts, and after that whole
/// lines of steps.
struct LogStart {
    std::int32_t rules_version = 0;
    std::uint32_t keyframe_bytes = 0;
    std::int32_t first_stage = 0; ///< 0 if the keyframe is the run's start
    THRONG_FIELDS(rules_version, keyframe_bytes, first_stage)
};

struct AskLog {};

struct BoardList {
    std::string server_name;
    std::vector<Board> boards;
    std::optional<Verdict> verdict; ///< on the log that was offered
    THRONG_FIELDS(server_name, boards, verdict)
};

using ServerMessage =
    std::variant<Welcome, ContentOffer, Lobby, Entitlements, RunStart, KitUpdate, Announcements, RunSummary,
                 Notice, ReceiptDigest, Inventory, Receipts, ChatLine, RoomList, Elsewhere, LogStart,
                 LogBytes, AskLog, BoardList, ContentPiece, ModList, CommandReply, BanTerms>;

// From a client, unreliably, up to 30 times a second.

using Sequence = std::uint32_t;

struct SequenceRange {
    Sequence first = 0;
    Sequence last = 0;
    THRONG_FIELDS(first, last)
};

/// Which snapshot datagrams arrived. Up to `sealed` the answer is final: a straggler will be ignored.
struct Acknowledgement {
    Sequence newest = 0;
    Sequence sealed = 0;
    std::vector<SequenceRange> missing; ///< up to `sealed`, from wherever the server may not know yet
    THRONG_FIELDS(newest, sealed, missing)
};

inline constexpr std::size_t max_missing_ranges = 64;
inline constexpr std::size_t max_frames_per_packet = 20; ///< of each seat

/// Whether a player would notice if the server went on with the frame before. Such a frame is sent at once,
/// and the client's clock is set so that it arrives in time.
inline bool is_urgent(InputFrame frame, InputFrame before) {
    constexpr int sharp_turn = 8; // a fifth of a pixel in each tick, at the usual speed
    return frame.buttons != 0 ||
           std::abs(frame.move_x - before.move_x) + std::abs(frame.move_y - before.move_y) > sharp_turn;
}

/// How the last frames of a packet came about, which the server needs to tell their lateness from the link's.
struct Pace {
    std::uint8_t made_at_once = 1; ///< just now, and at least 1; more on a client that draws slowly
    std::uint8_t held_back = 0;    ///< before those, and in no earlier packet
    THRONG_FIELDS(made_at_once, held_back)
    bool operator==(const Pace&) const = default;
};

struct InputPacket {
    std::uint8_t epoch = 0;
    Tick last_tick = 0;
    std::vector<std::vector<InputFrame>>
        frames; ///< for each of the connection's seats: consecutive, ending at `last_tick`
    Acknowledgement acknowledgement;
    Pace pace;
    THRONG_FIELDS(epoch, last_tick, frames, acknowledgement, pace)
};

/// For ClientMessage and ServerMessage.
template <class Message>
Bytes encode(const Message& message);

/// Throws a ProtocolError unless the bytes are exactly one message with every value in range.
template <class Message>
Message decode(ByteView bytes);

/// Inputs are most of what a client sends, so they are packed into bits. The ranges must be in rising order.
template <>
Bytes encode(const InputPacket& packet);
template <>
InputPacket decode(ByteView bytes);

} // namespace throng
