#pragma once

#include "client/connection/server_link.hpp"

namespace throng {

/// Fetches a server's room list once, over the same encrypted link as playing. Trouble never throws.
class RoomQuery {
public:
    /// It uses the options' server, password, link and profile, which is needed.
    RoomQuery(SessionOptions options, Seconds now);

    /// Until `is_done`.
    void update(Seconds now);
    bool is_done() const { return !link_; }

    /// Another than was asked, if that was a hub.
    const Address& server() const { return options_.server; }

    // Once done, there is a list or a failure.
    std::optional<RoomList> list;
    std::string failure;
    DisconnectReason reason = DisconnectReason::Goodbye;
    std::optional<PublicKey> changed_server_key;

private:
    void receive(ByteView bytes);

    SessionOptions options_;
    std::optional<ServerLink> link_;
};

} // namespace throng
