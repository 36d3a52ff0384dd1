#include "client/screens/menus/public_games.hpp"

#include "client/screens/menus/server_row.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/text/contests.hpp"

#include <fmt/format.h>

namespace throng::client {
namespace {

constexpr float hub_field_width = 500, search_field_width = 380;

std::string detail_of(const routing::Listing& listing) {
    std::vector<std::string> modes;
    std::ranges::transform(listing.modes, std::back_inserter(modes), mode_title);
    return join_dots({modes.empty() ? tr("Any mode") : join_list(modes),
                      listing.mods.empty() ? "" : tr("mods: {names}", join_list(listing.mods)),
                      tr("version {number}", listing.game_version)});
}

bool is_favourite(const Settings& settings, const PublicServer& server) {
    return std::ranges::count(settings.favourite_servers, server.address.text()) > 0;
}

void show_star(Context& context, Rect rect, const PublicServer& server) {
    const std::string address = server.address.text();
    const bool is_set = is_favourite(context.settings, server);
    const Touch touch = context.ui.tile("favourite " + address, rect, paper);
    context.canvas.sign("star", rect.centre(), icon::medium * swollen(touch.glow),
                        is_set ? context.canvas.swatch(Hue::Yellow).base : dim);
    if (!touch.activated) return;
    std::vector<std::string>& favourites = context.settings.favourite_servers;
    const bool is_refused = !is_set && favourites.size() >= max_favourite_servers;
    context.ui.cues.push_back({is_refused ? "refuse" : "confirm"});
    if (is_refused)
        context.toast(
            tr("You have {number} favourites, which is the limit; take a star off one.", favourites.size()));
    else if (std::erase(favourites, address) == 0)
        favourites.push_back(address);
}

} // namespace

/// Not while the address is being typed, or each letter would ask another computer.
void PublicGames::follow_hub(Context& context, bool is_entered) {
    if (hub_text_ == context.reach.hub_text() || (hub_text_ && context.ui.focus() == "hub" && !is_entered))
        return;
    *this = {};
    hub_text_ = context.reach.hub_text();
    try {
        if (const std::optional<Address> hub = context.reach.hub()) search_.emplace(*hub);
    } catch (const UsageError& error) {
        problem_ = error.sentence.text();
    }
}

/// Rows keep their order from one round to the next, so that none moves from under the pointer.
void PublicGames::take(const PublicList& list) {
    problem_ = list.trouble.text();
    std::map<std::string, std::size_t> places;
    for (const PublicServer& server : servers_) places.emplace(server.address.host_id, places.size());
    servers_ = list.servers;
    std::ranges::sort(servers_, {}, [&](const PublicServer& server) {
        const auto place = places.find(server.address.host_id);
        return std::tuple(place == places.end() ? places.size() : place->second,
                          server.listing.protocol != protocol_version, server.listing.waiting_seats == 0,
                          server.ping_ms);
    });
}

void PublicGames::filter(const Settings& settings) {
    constexpr std::size_t whole = 1000;
    const std::string wanted = folded_text(filters_.text, whole);
    shown_.clear();
    for (std::size_t i = 0; i < servers_.size(); ++i) {
        const routing::Listing& listing = servers_[i].listing;
        if ((!filters_.has_seat ||
             (listing.waiting_seats + listing.other_seats > 0 && listing.protocol == protocol_version)) &&
            (!filters_.is_open || !listing.has_password) && (!filters_.is_plain || listing.mods.empty()) &&
            (!filters_.is_favourite || is_favourite(settings, servers_[i])) &&
            (wanted.empty() ||
             folded_text(listing.name + " " + detail_of(listing), whole).find(wanted) != std::string::npos))
            shown_.push_back(i);
    }
    std::ranges::stable_partition(shown_, [&](std::size_t i) { return is_favourite(settings, servers_[i]); });
}

void PublicGames::show_filters(Context& context, Rect rect) {
    context.ui.text_field("search", rect.cut_left(search_field_width, space::tight), tr("Search"),
                          filters_.text, max_server_name_characters, tr("Name or mode"));
    const std::array<std::pair<MsgId, bool*>, 4> switches{
        {{msgid("Free seat"), &filters_.has_seat},
         {msgid_in("it has no password", "Unlocked"), &filters_.is_open},
         {msgid("No mods"), &filters_.is_plain},
         {msgid("Starred"), &filters_.is_favourite}}};
    const Colour yellow = context.canvas.swatch(Hue::Yellow).base;
    for (std::size_t i = 0; const auto& [label, is_on] : switches) {
        const Touch touch = context.ui.tile(fmt::format("filter {}", label.id),
                                            rect.column(i++, switches.size(), space::tight), yellow, *is_on);
        context.canvas.text(touch.rect.inset(space::hair, 0), tr(label), Font::Small, *is_on ? yellow : muted,
                            Align::Centre);
        if (!touch.activated) continue;
        *is_on = !*is_on;
        context.ui.cues.push_back({"confirm"});
    }
}

void PublicGames::show_list(Context& context, Rect rect) {
    if (shown_.empty())
        context.canvas.text(rect,
                            round_ == 0        ? tr("Asking the hub…")
                            : servers_.empty() ? tr("Nobody has listed a game. Host one, and be the first.")
                                               : tr("No game passes these filters."),
                            Font::Body, muted, Align::Centre);
    context.ui.list("public", rect, shown_.size(), server_rows, [&](std::size_t i, Rect row) {
        const PublicServer& server = servers_[shown_[i]];
        const routing::Listing& listing = server.listing;
        show_star(context, row.cut_right(row.h, space::tight), server);
        if (show_server(context, "public " + server.address.text(), row,
                        {listing.name, detail_of(listing), server.ping_ms, listing.people, listing.max_rooms,
                         listing.has_password, listing.protocol}))
            context.visiting = Venue{.kind = Venue::Kind::Join, .address = server.address, .browses = true};
    });
}

void PublicGames::show(Context& context, Rect rect) {
    Canvas& canvas = context.canvas;
    rect = canvas.padded_panel(rect);
    Rect head = rect.cut_top(height::row, space::snug);
    const bool plays = context.ui.trailing_button("quick play", head, tr("Quick play"),
                                                  search_ ? Ui::Style::Plain : Ui::Style::Disabled);
    follow_hub(context,
               context.ui.text_field("hub", head.cut_right(hub_field_width, space::tight), tr("Hub"),
                                     context.reach.hub_text(), max_address_characters, "hub.example.com"));
    canvas.text(head, tr("Public games"), Font::Heading, bright);
    if (plays && search_) context.visiting = quick_play_at(search_->hub());

    const Filters before = filters_;
    const std::optional<PublicList> fresh = search_ ? search_->take_news(steady_now()) : std::nullopt;
    if (fresh) take(*fresh);
    round_ += fresh ? 1 : 0;
    if (!problem_.empty())
        return canvas.paragraph(rect, problem_, Font::Body, canvas.swatch(Hue::Coral).near);
    if (!search_)
        return canvas.paragraph(
            rect,
            tr("A hub is a meeting point that lists games, and lets friends in with no port forwarded. Type "
               "the address of one that a friend or a community runs."),
            Font::Body, muted);
    show_filters(context, rect.cut_top(height::row, space::snug));
    if (fresh || filters_ != before) filter(context.settings);
    show_list(context, rect);
}

const PublicServer* PublicGames::find(const std::string& address) const {
    const auto found = std::ranges::find_if(servers_, [&](const PublicServer& server) {
        return address.starts_with(server.address.host_id + "@");
    });
    return found == servers_.end() ? nullptr : &*found;
}

} // namespace throng::client
