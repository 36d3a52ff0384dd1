#pragma once

#include "server/ops/shared_status.hpp"
#include "shared/net/carriers/address.hpp"

#include <memory>
#include <optional>

namespace throng {

/// Serves /healthz, /readyz and /metrics on threads of its own.
class HttpEndpoints {
public:
    /// Throws a sentence if the address cannot be bound. The status must outlive it.
    HttpEndpoints(const Address& address, const SharedStatus& shared_status);
    ~HttpEndpoints();
    HttpEndpoints(const HttpEndpoints&) = delete;
    HttpEndpoints& operator=(const HttpEndpoints&) = delete;

    std::uint16_t port() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

struct HttpAnswer {
    int status = 0; ///< 0 when none came within a second
    std::string body;
};

HttpAnswer http_get(const Address& address, const std::string& path);
HttpAnswer http_post_json(const Address& address, const std::string& path, const std::string& json);

} // namespace throng
