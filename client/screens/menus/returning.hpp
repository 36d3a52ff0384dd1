#pragma once

#include "client/screens/screen.hpp"
#include "shared/storage/profile.hpp"

namespace throng::client {

/// The title's way back into a saved run, or into a seat that a server may still hold.
struct WaysBack {
    std::optional<SavedRun> saved;

    bool any(Context& context) const { return saved || context.profile->held_seat(); }
    void show(Context& context, Rect rect) const;
};

/// Only while the connection is being made again.
void show_reconnecting(Context& context);

} // namespace throng::client
