#include "shared/base/errors.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/storage/profile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace throng;

namespace {

constexpr const char* sample_id = "0123456789abcdef0123456789ab";

} // namespace

TEST_CASE("an invitation through a hub reads the same however it is pasted") {
    const std::string id = sample_id;
    const Invitation sent{
        {"hub.example.com", default_port, id}, "ABCD2345", parse_page_url("https://hub.example.com"), true};
    CHECK(sent.message() == "https://hub.example.com/?connect&host=" + id +
                                "&room=ABCD2345 or, in the game, throng://" + id +
                                "@hub.example.com:27415/ABCD2345");
    for (const std::string& pasted :
         {sent.message(), sent.browser_link() + "&utm=x", "\ufeff Join: **" + sent.text() + "**.\r\n",
          "me@example.org wrote: " + sent.text() + " @all", id + "@hub.example.com/abcd-2345",
          std::string("THRONG://0123456789ABCDEF0123456789AB＠Hub.Example.Com/abcd2345")}) {
        INFO(pasted);
        CHECK(parse_invitation(pasted, default_port, false) == Invitation{sent.address, sent.room});
    }
    CHECK(parse_invitation(sent.message(), default_port, true).address ==
          Address{"hub.example.com", 443, id});
    CHECK(parse_invitation("throng://" + id + "@[2001:DB8::1]:99").address == Address{"2001:db8::1", 99, id});
    for (const std::string& cut :
         {"throng://" + id.substr(1) + "@hub.example.com", std::string("me@hub.example.com"),
          std::string("https://hub.example.com/?connect&host=0123")})
        CHECK_THROWS_WITH(parse_invitation(cut),
                          "The part before the @ is not a game's id; copy the whole invitation again.");
}

TEST_CASE("a hub may be named by its address, its page or one of its invitations") {
    for (const std::string& typed :
         {std::string(" Hub.Example.com\r\n"), std::string("hub.example.com:27415"),
          std::string("https://hub.example.com/"),
          "throng://" + std::string(sample_id) + "@hub.example.com/ABCD2345"})
        CHECK(parse_hub_address(typed, false) == Address{"hub.example.com"});
    CHECK_THROWS_AS(parse_hub_address("hub example"), UsageError);
}

TEST_CASE("a seat that is held through a hub is remembered with its host") {
    const Scratch data;
    const Address address{"hub.example.com", default_port, sample_id};
    Profile(data.path()).set_held_seat(address);
    CHECK(Profile(data.path()).held_seat() == address);
}
