#include "server/core/listen_server.hpp"
#include "tests/client/hands.hpp"
#include "tests/support/process.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// A real hub, and the public servers of a test.
struct Neighbourhood {
    Process hub{{"throng-server", "hub", "--bind", "127.0.0.1", "--port", "0"}};
    Address address{"127.0.0.1", hub.listening_port()};
    std::list<Scratch> folders;
    std::list<ListenServer> servers;

    void add(const std::string& name, const std::string& password = {}) {
        servers.emplace_back(ServerConfig{.bind = "127.0.0.1",
                                          .port = 0,
                                          .data_dir = folders.emplace_back().path(),
                                          .name = name,
                                          .password = password,
                                          .hub = address,
                                          .is_public = true});
    }

    std::string settings() const {
        return "frame_cap = 30\nlow_effects = true\nhub = \" " + address.text() + "\"";
    }
};

std::vector<std::string> widgets_starting(Hands& hands, std::string_view start) {
    std::vector<std::string> found;
    for (const Canvas::Named& widget : hands.ui().widgets())
        if (widget.name.starts_with(start)) found.push_back(widget.name);
    return found;
}

} // namespace

TEST_CASE("A gamepad alone filters the public list, stars a game whose name stays text, and joins it") {
    Neighbourhood town;
    const std::string name = "100%s ##{} <b>Зоя";
    town.add(name);
    town.add("Locked", "sesame");
    Hands hands({}, "format = 1", town.settings());
    hands.plug_in_pad();
    hands.select("join");
    hands.reach("join");
    REQUIRE(hands.until([&] { return widgets_starting(hands, "public ").size() == 2; }));
    CHECK(hands.shows(name));
    CHECK(hands.shows("Locked"));
    hands.select("filter Unlocked");
    hands.frame();
    REQUIRE(widgets_starting(hands, "public ").size() == 1);
    const std::string row = widgets_starting(hands, "public ").front(),
                      address = row.substr(row.find(' ') + 1);
    hands.select("favourite " + address);
    hands.select("filter Unlocked");
    hands.select("filter Starred");
    hands.frame();
    CHECK(widgets_starting(hands, "public ") == std::vector{row});

    hands.select(row);
    hands.reach("rooms");
    hands.select("quick");
    hands.reach("lobby");
    CHECK(hands.shows("Local network  ·  " + name));
    hands.game->save();
    const Settings saved = SettingsFile(hands.data.path() / "settings.toml").values;
    CHECK(saved.favourite_servers == std::vector{address});
    CHECK(saved.recent_servers == std::vector{address});
}

TEST_CASE("Hosting with a hub gives one invitation, which leads a friend in") {
    const Neighbourhood town;
    Hands hands({.port = 0}, "format = 1", town.settings());
    hands.game->context().visiting =
        hands.game->context().reach.applied_to({.kind = Venue::Kind::Host, .address = {"", 0}});
    hands.reach("lobby");
    REQUIRE(hands.until([&] { return hands.shows("Friends anywhere can join"); }));
    hands.select("invite");
    const std::unique_ptr<char, decltype(&SDL_free)> copied(SDL_GetClipboardText(), SDL_free);
    const Invitation invitation = parse_invitation(copied.get());
    CHECK(invitation.address.without_id() == town.address);
    Session guest({.server = invitation.address, .name = "Friend", .room = invitation.room},
                  Identity::generate(), steady_now());
    CHECK(hands.until([&] {
        guest.update(steady_now(), {});
        return hands.shows("Friend joined.");
    }));
}

TEST_CASE("Quick play leads from the title screen into a public game") {
    Neighbourhood town;
    town.add("Anyone");
    Hands hands({}, "format = 1", town.settings());
    hands.select("quick play");
    hands.reach("lobby");
    CHECK(hands.shows("Anyone"));
    CHECK_FALSE(hands.visit().venue.address.host_id.empty());
}
