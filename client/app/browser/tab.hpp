#pragma once

#include "client/app/game.hpp"

namespace throng::client {

/// The game in a browser's tab, which may be hidden, frozen, reloaded or closed at any time.
class Tab {
public:
    /// Throws a UsageError for what a page cannot do.
    explicit Tab(Options options);

    /// False if the frame cap has it wait.
    bool frame();
    std::string describe();

private:
    void keep_query();
    void offer_records();

    Game game_;
    std::string query_;
    std::string storage_trouble_;
    int graphics_generation_ = 1;
    bool was_hidden_ = false;
    bool had_visit_ = false;
    Seconds played_at_ = steady_now();
};

} // namespace throng::client
