#pragma once

#include "shared/net/carriers/endpoint.hpp"

#include <future>

namespace throng {

/// Looks a name up on a thread that nobody waits for, since that can take longer than players would.
class NameLookup {
public:
    explicit NameLookup(const Address& address);

    /// Only once, when it is done. The list is empty if the name is unknown.
    std::optional<std::vector<Endpoint>> take();

private:
    std::future<std::vector<Endpoint>> found_;
};

} // namespace throng
