#pragma once

#include "server/common/access.hpp"
#include "server/web/http_message.hpp"
#include "server/web/limits.hpp"

#include <functional>

namespace throng {

class SocketQueues;

/// Serves HTTP, and WebSockets at /play, on one thread of its own. Nothing waits for a connection, so a slow
/// one costs only its place.
class HttpServer {
public:
    struct Rules {
        std::function<HttpReply(const HttpRequest&)> answer; ///< called on the server's thread
        SocketQueues* sockets = nullptr;                     ///< with none it takes no WebSockets
        WebLimits limits;
        std::vector<AddressBlock> proxies; ///< whose X-Forwarded-For is believed
        std::vector<AddressBlock> shared;  ///< spared the limit for each address, as the proxies are
    };

    /// Throws a sentence that says it cannot serve `what`, if the address cannot be bound.
    HttpServer(std::string_view what, const Address& address, Rules rules);
    /// Gives the WebSockets a moment to send what is waiting.
    ~HttpServer();
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    std::uint16_t port() const;
    const WebTotals& totals() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
