#include "server/replication/audience.hpp"

#include <list>
#include <mutex>

namespace throng {

namespace {

constexpr std::size_t most_announcements_per_snapshot = 256;

/// Rooms take turns with the picture that was used last, which is still in the cache. One for each thread
/// would do as well, but MinGW destroys a thread_local after freeing it.
class BorrowedPicture {
public:
    BorrowedPicture() {
        const std::lock_guard lock(mutex);
        if (spare.empty()) spare.emplace_front();
        own_.splice(own_.begin(), spare, spare.begin());
    }
    ~BorrowedPicture() {
        const std::lock_guard lock(mutex);
        spare.splice(spare.begin(), own_);
    }
    BorrowedPicture(const BorrowedPicture&) = delete;
    BorrowedPicture& operator=(const BorrowedPicture&) = delete;

    Picture& get() { return own_.front(); }

private:
    static inline std::mutex mutex;
    static inline std::list<Picture> spare;
    std::list<Picture> own_;
};

} // namespace

void Audience::add(ConnectionId connection, SharedContent content, std::uint8_t epoch, const SetView& view) {
    remove(connection);
    viewers_.emplace_back(Viewer{connection, epoch, Replicator(std::move(content), epoch)})
        .replicator.set_view(view);
}

void Audience::remove(ConnectionId connection) {
    std::erase_if(viewers_, [&](const Viewer& viewer) { return viewer.connection == connection; });
}

void Audience::set_view(ConnectionId connection, const SetView& view) {
    if (const auto viewer = std::ranges::find(viewers_, connection, &Viewer::connection);
        viewer != viewers_.end())
        viewer->replicator.set_view(view);
}

void Audience::acknowledge(ConnectionId connection, const InputPacket& packet, Tick now, Outbox& outbox) {
    const auto viewer = std::ranges::find(viewers_, connection, &Viewer::connection);
    if (viewer == viewers_.end() || packet.epoch != viewer->epoch) return;
    viewer->replicator.acknowledge(packet.acknowledgement, now);

    const Sequence sealed = std::min(packet.acknowledgement.sealed, viewer->datagrams_sent);
    Sequence& counted = viewer->loss_counted_to;
    for (const SequenceRange& missing : packet.acknowledgement.missing) {
        const Sequence first = std::max(missing.first, counted + 1), last = std::min(missing.last, sealed);
        if (first > last) continue;
        outbox.datagrams_lost += last - first + 1;
        counted = last;
    }
}

void Audience::hear(std::span<const Event> events) {
    for (const Event& event : events)
        if (is_cosmetic(event.type))
            cosmetics_.push_back(event);
        else if (announcements_.events.size() < most_announcements_per_snapshot)
            announcements_.events.push_back(event);
}

/// Reliable news goes out with the snapshot, so that it shares a datagram instead of paying for its own.
void Audience::send_snapshots(const World& world, const std::function<InputReport(ConnectionId)>& report_for,
                              Outbox& outbox) {
    BorrowedPicture borrowed;
    Picture& picture = borrowed.get();
    picture.capture(world, health_);
    std::array<bool, max_players> kit_changed{};
    for (Seat seat = 0; seat < max_players; ++seat) {
        kit_changed[seat] = kits_sent_[seat] != world.players[seat].kit;
        if (kit_changed[seat]) kits_sent_[seat] = world.players[seat].kit;
    }

    outbox.packets.reserve(outbox.packets.size() + 2 * viewers_.size());
    for (Viewer& viewer : viewers_) {
        const auto send = [&](const ServerMessage& message) {
            outbox.send(viewer.connection, message);
            viewer.replicator.make_room_for(outbox.packets.back().bytes);
        };
        for (Seat owner = 0; owner < max_players; ++owner)
            if (kit_changed[owner] || !viewer.knows_kits) send(KitUpdate{owner, kits_sent_[owner]});
        viewer.knows_kits = true;
        if (!announcements_.events.empty()) send(announcements_);
        Replicator::Snapshot snapshot =
            viewer.replicator.replicate(picture, report_for(viewer.connection), cosmetics_);
        if (snapshot.echoes_first)
            outbox.echoes.push_back({viewer.connection, Channel::Unreliable, snapshot.datagrams.front()});
        for (Bytes& datagram : snapshot.datagrams) {
            outbox.packets.push_back({viewer.connection, Channel::Unreliable, std::move(datagram)});
            ++viewer.datagrams_sent;
            ++outbox.datagrams_sent;
        }
    }
    cosmetics_.clear();
    announcements_.events.clear();
}

} // namespace throng
