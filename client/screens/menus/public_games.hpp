#pragma once

#include "client/connection/public_list_search.hpp"
#include "client/screens/screen.hpp"

namespace throng::client {

/// The join screen's panel for a hub: its address, its list, and quick play.
class PublicGames {
public:
    void show(Context& context, Rect rect);

    /// Null unless the server with that address is on the list.
    const PublicServer* find(const std::string& address) const;

private:
    struct Filters {
        std::string text;
        bool has_seat = false;
        bool is_open = false;
        bool is_plain = false;
        bool is_favourite = false;
        bool operator==(const Filters&) const = default;
    };

    void follow_hub(Context& context, bool is_entered);
    void show_filters(Context& context, Rect rect);
    void show_list(Context& context, Rect rect);
    void take(const PublicList& list);
    void filter(const Settings& settings);

    std::optional<std::string> hub_text_; ///< that the search is for
    std::optional<PublicListSearch> search_;
    std::string problem_;
    int round_ = 0;
    std::vector<PublicServer> servers_;
    std::vector<std::size_t> shown_;
    Filters filters_;
};

} // namespace throng::client
