#pragma once

#include "client/connection/server_query.hpp"

namespace throng {

class RoomQuery final : public ServerQuery {
public:
    RoomQuery(SessionOptions options, Seconds now) : ServerQuery(std::move(options), {}, now) {}

    std::optional<RoomList> list;

private:
    bool receive(ServerMessage message) override;
};

} // namespace throng
