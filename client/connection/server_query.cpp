#include "client/connection/server_query.hpp"

#include "client/connection/known_servers.hpp"
#include "client/connection/wording.hpp"
#include "shared/storage/profile.hpp"

namespace throng {

ServerQuery::ServerQuery(SessionOptions options, Browse request, Seconds now)
    : options_(std::move(options)), request_(std::move(request)) {
    request_.password = options_.password;
    try {
        link_.emplace(options_, options_.profile->identity(), now);
    } catch (const std::runtime_error& error) {
        failure = sentence_of(error);
    }
}

void ServerQuery::update(Seconds now) {
    if (!link_) return;
    const auto ask = [&] {
        options_.server = link_->destination().address;
        recognise_server(options_, link_->server_key());
        link_->send(Channel::Reliable, encode<ClientMessage>(request_));
    };
    try {
        link_->poll(now, {ask, [&](Channel, ByteView bytes) {
                              auto message = decode<ServerMessage>(bytes);
                              if (auto* terms = std::get_if<BanTerms>(&message))
                                  return void(ban_ = std::move(*terms));
                              is_answered_ |= receive(std::move(message));
                          }});
        if (const std::optional<ClientMessage> message = next_message(now))
            link_->send(Channel::Reliable, encode(*message));
        link_->flush(now);
    } catch (const ServerKeyChanged& change) {
        changed_server_key = change.key;
        failure = change.sentence;
    } catch (const LinkClosed& closed) {
        reason = closed.reason;
        if (!is_answered_) failure = explain(closed, ban_, options_.profile->identity().public_key());
    } catch (const ProtocolError& error) {
        failure = explain(error);
    }
    if (is_answered_ || !failure.empty()) link_.reset();
}

} // namespace throng
