#pragma once

#include "client/connection/server_link.hpp"
#include "shared/net/messages/messages.hpp"

namespace throng {

/// Asks a server one thing, over the same encrypted link as playing. Trouble never throws.
class ServerQuery {
public:
    virtual ~ServerQuery() = default;
    ServerQuery(const ServerQuery&) = delete;
    ServerQuery& operator=(const ServerQuery&) = delete;

    /// Until `is_done`.
    void update(Seconds now);
    bool is_done() const { return !link_; }
    /// Another than was asked, if that was a hub.
    const Address& server() const { return options_.server; }

    // Once done, there is an answer or a failure.
    Sentence failure;
    DisconnectReason reason = DisconnectReason::Goodbye;
    std::optional<PublicKey> changed_server_key;

protected:
    /// It uses the options' server, password, link and profile, which is needed.
    ServerQuery(SessionOptions options, Browse request, Seconds now);

    /// True if that was the answer. Throws a ProtocolError.
    virtual bool receive(ServerMessage message) = 0;
    /// Whatever else there is to send now.
    virtual std::optional<ClientMessage> next_message(Seconds /*now*/) { return {}; }

private:
    SessionOptions options_;
    Browse request_;
    BanTerms ban_;
    std::optional<ServerLink> link_;
    bool is_answered_ = false;
};

} // namespace throng
