#pragma once

#include "client/connection/session.hpp"

#include "client/connection/chat.hpp"
#include "client/connection/content_fetcher.hpp"
#include "client/connection/inviting.hpp"
#include "client/connection/known_servers.hpp"
#include "client/connection/receipt_sync.hpp"
#include "client/connection/reconnecting_link.hpp"
#include "client/connection/run_client.hpp"
#include "client/connection/run_log.hpp"
#include "client/connection/wording.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/world.hpp"

#include <fmt/core.h>

namespace throng {

/// What the source files of `Session` share.
struct Session::Parts {
    SessionOptions options;
    Identity identity;
    std::optional<ReconnectingLink> link;
    std::optional<PublicKey> server_key;
    std::optional<PublicKey> changed_server_key;
    Sentence failure;
    DisconnectReason failure_reason = DisconnectReason::Goodbye;
    std::optional<Address> elsewhere;
    SessionStats stats;

    BanTerms ban;

    SharedContent content = built_in_content();
    std::optional<ContentFetcher> fetcher; ///< the link's
    ModList mods;
    bool welcomed = false;
    bool has_seen_lobby = false;
    std::vector<Seat> seats;
    Lobby lobby;
    std::optional<ReceiptAllowance> allowance; ///< none for a server in this process
    std::optional<ReceiptSync> receipt_sync;
    Entitlements entitlements;
    bool knows_entitlements = false;
    bool awaits_entitlements = false; ///< the one that follows the exchange of receipts
    Allocation allocation_sent;
    SetView view{.is_over_stream = options.open_socket && !options.own_server,
                 .has_bodies = options.has_bodies};
    bool is_away = false;

    std::uint64_t run_id = 0;
    RunSetup setup;
    std::optional<RunClient> run; ///< a player's
    std::optional<RunLog> log;
    std::vector<std::weak_ptr<const Session>> companions;
    bool has_declared_autopilot = false;
    std::array<Kit, max_players> kits;
    bool knows_kits = false;
    bool resuming = false; ///< back in the same run, and waiting for its first snapshot
    std::optional<RunSummary> results;
    Scene scene;
    bool scene_is_stale = false;
    std::vector<Event> events;
    std::vector<std::string> notices;
    std::vector<std::vector<std::string>> replies;
    std::size_t commands_unanswered = 0;
    Chat chat;
    Seconds updated_at = 0;

    void send(const ClientMessage& message) {
        if (link) link->send(Channel::Reliable, encode(message));
    }
    void fail(Sentence sentence);
    bool is_running() const {
        return !results &&
               (run ? run->started() && knows_kits : playback() && playback()->replay.world().tick > 0);
    }
    Playback* playback() const { return log ? log->playback() : nullptr; }
    Seat seat() const {
        return !seats.empty() ? seats.front() : playback() ? playback()->sight().seat : view.follows;
    }
    void set_view(const SetView& wanted);
    void fill_scene();
    void log_in(const PublicKey& key);
    void hold_seat(bool held);
    void take_content(SharedContent fresh);
    void forget_tables();
    void settle_entitlements();
    bool tries_another(DisconnectReason reason, Seconds now);
    void notify(std::string sentence);
    void receive(Channel channel, ByteView bytes, Seconds now);
    void update(Seconds now, std::span<const Controls> controls);

    void handle(Welcome& welcome);
    void handle(ModList& list);
    void handle(const CommandReply& reply);
    void handle(Lobby& update);
    void handle(Entitlements& update);
    void handle(const ReceiptDigest& digest);
    void handle(const Inventory& inventory);
    void handle(const Receipts& receipts);
    void handle(const RunStart& start);
    void handle(const LogStart& start);
    void handle(const LogBytes& part);
    void handle(KitUpdate& update);
    void handle(const Announcements& news);
    void handle(RunSummary& summary);
    void handle(ChatLine& line);
    void handle(BanTerms& terms);
    static void handle(const ContentOffer&);
    static void handle(const ContentPiece&);
    static void handle(const RoomList&);
    static void handle(const BoardList&);
    static void handle(const AskLog&);
    void handle(const Elsewhere& advice);
    void handle(const Notice& notice);
};

} // namespace throng
