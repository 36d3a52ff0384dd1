#pragma once

#include "server/common/address_limit.hpp"
#include "server/gateway/gateway.hpp"
#include "server/store/store.hpp"

namespace throng {

/// Answers those who come for the boards, and takes their logs in for the store to judge.
class BoardDesk {
public:
    /// The arguments must outlive it.
    BoardDesk(const ServerConfig& config, Gateway& gateway, Store& store, const Boards& boards)
        : config_(&config), gateway_(&gateway), store_(&store), boards_(&boards) {}

    /// For a connection that the server has let in.
    void serve(const Gateway::News& news, const Browse& request, Seconds now);
    /// For anything else from a connection that is in no room.
    void hear(const Gateway::News& news);
    void sweep(Seconds now);

private:
    struct Upload {
        Endpoint origin;
        std::size_t size = 0;
        Seconds deadline = 0;
        std::string bytes;
        bool is_with_store = false; ///< it then keeps its place, even if its sender leaves
    };

    void answer(ConnectionId connection, std::optional<Verdict> verdict);

    const ServerConfig* config_;
    Gateway* gateway_;
    Store* store_;
    const Boards* boards_;
    std::map<ConnectionId, Upload> uploads_;
    AddressLimit rate_{{1.0 / 60, 10}};
};

} // namespace throng
