#pragma once

#include "server/common/mailbox.hpp"
#include "server/replication/replicator.hpp"
#include <functional>

namespace throng {

/// The connections that are sent snapshots of a run.
class Audience {
public:
    /// `epoch` marks this run's datagrams to that connection.
    void add(ConnectionId connection, SharedContent content, std::uint8_t epoch, const SetView& view);
    void remove(ConnectionId connection);
    bool includes(ConnectionId connection) const {
        return std::ranges::count(viewers_, connection, &Viewer::connection) > 0;
    }

    void set_view(ConnectionId connection, const SetView& view);
    void acknowledge(ConnectionId connection, const InputPacket& packet, Tick now, Outbox& outbox);

    /// Keeps a step's events for the next snapshot.
    void hear(std::span<const Event> events);
    void send_snapshots(const World& world, const std::function<InputReport(ConnectionId)>& report_for,
                        Outbox& outbox);

private:
    struct Viewer {
        ConnectionId connection;
        std::uint8_t epoch;
        Replicator replicator;
        bool knows_kits = false;
        Sequence datagrams_sent = 0;
        Sequence loss_counted_to = 0;
    };

    std::vector<Viewer> viewers_;
    std::array<Kit, max_players> kits_sent_;
    std::vector<PastHealth> health_;
    std::vector<Event> cosmetics_;
    Announcements announcements_;
};

} // namespace throng
