#include "shared/net/carriers/page_carrier.hpp"

#include "shared/platform/page.hpp"

namespace throng {

#ifdef __EMSCRIPTEN__

namespace {

/// The page's own server may be in a folder of a proxy. A secure page may open only secure sockets.
std::string socket_url(const Address& server) {
    PageUrl url = own_page();
    if (url.address != server) url = {url.is_secure || server.port == 443, server};
    return url.text().replace(0, std::string_view("http").size(), "ws") + "play";
}

class PageCarrier final : public Carrier {
public:
    explicit PageCarrier(const Address& server) : socket_(socket_url(server.without_id())) {}

    Endpoint local() const override { return socket_end; }
    void send(const Endpoint& /*to*/, ByteView bytes) override { socket_.send(bytes); }
    std::optional<Datagram> receive() override {
        std::optional<Bytes> bytes = socket_.receive();
        return bytes ? std::optional(Datagram{socket_end, std::move(*bytes)}) : std::nullopt;
    }

private:
    page::Socket socket_;
};

} // namespace

PageUrl own_page() {
    PageUrl url = parse_page_url(page::origin());
    url.folder = page::folder();
    return url;
}

std::function<std::unique_ptr<Carrier>(const Address&)> page_sockets() {
    return [](const Address& server) { return std::make_unique<PageCarrier>(server); };
}

#else

std::function<std::unique_ptr<Carrier>(const Address&)> page_sockets() {
    return {};
}

#endif

} // namespace throng
