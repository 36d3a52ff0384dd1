#pragma once

#include "shared/base/clock.hpp"
#include "shared/base/translation.hpp"
#include "shared/net/carriers/memory_carrier.hpp"

namespace throng::client {

/// The server of a solo or a hosted game. Only client/app knows how to start one.
class OwnServer {
public:
    virtual ~OwnServer() = default;

    /// Call once a frame.
    virtual void poll(Seconds now) = 0;
    /// At once. Only for one that has no thread.
    virtual void save() = 0;
    virtual std::shared_ptr<MemoryNetwork> network() const = 0;

    virtual bool saves() const = 0;
    /// A sentence for each way in that was asked for and does not work.
    virtual std::vector<Sentence> reach_troubles() const = 0;
    /// 0 if it does not listen.
    virtual std::uint16_t port() const = 0;
};

/// A run that this computer's own server could go on with.
struct SavedRun {
    std::int32_t stage = 0;
    bool in_company = false;
};

} // namespace throng::client
