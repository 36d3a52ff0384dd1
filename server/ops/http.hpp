#pragma once

#include "shared/net/carriers/address.hpp"

namespace throng {

struct HttpAnswer {
    int status = 0; ///< 0 when none came within a second
    std::string body;
};

HttpAnswer http_get(const Address& address, const std::string& path);
HttpAnswer http_send_json(const Address& address, const std::string& method, const std::string& path,
                          const std::string& json);

} // namespace throng
