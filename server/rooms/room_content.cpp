#include "server/rooms/room.hpp"

namespace throng {

void Room::offer_mods(const ModList& mods) {
    if (std::exchange(mods_, mods) != mods) broadcast(mods);
}

void Room::request_content(ContentRequest request) {
    (std::exchange(awaits_content_, true) ? next_request_ : outbox.content_request) = std::move(request);
}

void Room::offer_content(const Member& member) {
    content_feed_.offer(member.connection, content_, outbox);
}

void Room::take_content(ConnectionId asker, const NewContent& news) {
    using enum NewContent::Cause;
    if (news.cause != Server) {
        awaits_content_ = false;
        if (next_request_) request_content(*std::exchange(next_request_, std::nullopt));
    }
    if (!news.content) return outbox.send(asker, Notice{Notice::Code::ReloadFailed, news.problem});
    next_content_ = news.content->fingerprint == content_->fingerprint ? nullptr : news.content;
    if (news.cause == Server || (news.cause == Choice && (run_ || !next_content_))) return;

    if (news.cause == Choice) {
        roster_.unready_people();
        return renew_content();
    }
    if (run_ && next_content_) {
        if (!lobby().cheats_allowed || !has_same_tables(*content_, *next_content_))
            return outbox.send(asker, Notice{Notice::Code::ReloadedForNextRun});
        content_ = std::exchange(next_content_, nullptr);
        run_->retune(content_);
        for (const Member& member : roster_.members) offer_content(member);
    } else if (next_content_) {
        renew_content();
    }
    broadcast(Notice{Notice::Code::Reloaded});
}

bool Room::is_time_to_renew() const {
    return next_content_ && !run_ && ticks_ >= results_until_;
}

void Room::renew_content() {
    if (!std::ranges::equal(content_->mods(), next_content_->mods(), {}, &Manifest::id, &Manifest::id))
        broadcast(Notice{Notice::Code::ModsChanged});
    roster_.translate(*content_, *next_content_);
    content_ = std::exchange(next_content_, nullptr);
    follow_contest();
    for (const Member& member : roster_.members) offer_content(member);
    broadcast(lobby_sent_ = lobby());
    for (const Member& member : roster_.members)
        outbox.send(member.connection, roster_.entitlements_for(*content_, member.profile));
}

} // namespace throng
