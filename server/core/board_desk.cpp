#include "server/core/board_desk.hpp"

#include "shared/saves/reading/verdict.hpp"

#include <algorithm>

namespace throng {
namespace {

/// Being sent, waiting and being replayed, together.
constexpr std::size_t most_logs = 8;
constexpr Seconds upload_seconds = 120;

} // namespace

void BoardDesk::answer(ConnectionId connection, std::optional<Verdict> verdict) {
    uploads_.erase(connection);
    gateway_->send(connection, BoardList{config_->name, boards_->list(), verdict});
    gateway_->dismiss({connection, DisconnectReason::Goodbye});
}

void BoardDesk::serve(const Gateway::News& news, const Browse& request, Seconds now) {
    if (request.log_bytes == 0) return answer(news.connection, {});
    if (!config_->takes_logs) return answer(news.connection, Verdict::NotTaken);
    if (request.log_bytes > max_submission_bytes) return answer(news.connection, Verdict::TooLong);

    const Endpoint from = gateway_->endpoint_of(news.connection).value();
    const auto is_neighbour = [&](const auto& other) { return other.second.origin == from.origin(); };
    if (uploads_.size() >= most_logs || std::ranges::any_of(uploads_, is_neighbour) ||
        !rate_.allows(from, now))
        return answer(news.connection, Verdict::Busy);
    uploads_[news.connection] = {from.origin(), request.log_bytes, now + upload_seconds};
    gateway_->send(news.connection, AskLog{});
}

void BoardDesk::hear(const Gateway::News& news) {
    const auto found = uploads_.find(news.connection);
    if (found == uploads_.end() || found->second.is_with_store) return;
    if (std::holds_alternative<Departure>(news.content)) return void(uploads_.erase(found));
    const auto* part = std::get_if<LogBytes>(std::get_if<ClientMessage>(&news.content));
    if (!part) return;

    Upload& upload = found->second;
    upload.bytes += part->bytes;
    if (upload.bytes.size() > upload.size) return answer(news.connection, Verdict::Unreadable);
    upload.is_with_store = upload.bytes.size() == upload.size;
    if (upload.is_with_store)
        store_->judge(std::move(upload.bytes), news.profile,
                      [this, connection = news.connection](Verdict verdict) { answer(connection, verdict); });
}

void BoardDesk::sweep(Seconds now) {
    std::erase_if(uploads_, [&](const auto& entry) {
        const bool is_late = !entry.second.is_with_store && now > entry.second.deadline;
        if (is_late) gateway_->dismiss({entry.first, DisconnectReason::TooSlow});
        return is_late;
    });
}

} // namespace throng
