#include "server/ops/http.hpp"

#include <httplib.h>

namespace throng {
namespace {

constexpr int patience_seconds = 1;

httplib::Client client_for(const Address& address) {
    httplib::Client client(address.host, address.port);
    client.set_connection_timeout(patience_seconds);
    client.set_read_timeout(patience_seconds);
    client.set_write_timeout(patience_seconds);
    return client;
}

HttpAnswer answer_of(const httplib::Result& result) {
    return result ? HttpAnswer{result->status, result->body} : HttpAnswer{};
}

} // namespace

HttpAnswer http_get(const Address& address, const std::string& path) {
    return answer_of(client_for(address).Get(path));
}

HttpAnswer http_send_json(const Address& address, const std::string& method, const std::string& path,
                          const std::string& json) {
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.set_header("Content-Type", "application/json");
    request.body = json;
    return answer_of(client_for(address).send(request));
}

} // namespace throng
