#pragma once

#include <memory>
#include <string>
#include <vector>

namespace throng {

/// What matters of a GET or a HEAD.
struct HttpRequest {
    std::string path; ///< as it was sent, without the query
    std::string accepted_encodings;
    std::string known_tags; ///< If-None-Match
};

struct HttpReply {
    int status = 200;
    std::shared_ptr<const std::string> body = std::make_shared<std::string>();
    std::vector<std::pair<std::string, std::string>> headers;

    static HttpReply text(int status, std::string body, std::string type = "text/plain; charset=utf-8") {
        return {status, std::make_shared<std::string>(std::move(body)), {{"Content-Type", std::move(type)}}};
    }
};

} // namespace throng
