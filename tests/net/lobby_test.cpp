#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/sim/state/team.hpp"
#include "tests/net/company.hpp"

using namespace throng;

TEST_CASE("a private room is reached only by its code, however that is typed") {
    Rig rig({.max_rooms = 2, .public_address = "play.example.com"});
    RigClient& owner = knock(rig, {.wish = RoomWish::NewPrivate});
    RigClient& stranger = knock(rig, {.name = "Stranger"});
    const std::string code = code_of(owner);
    CHECK(code.size() == 8);
    CHECK(code_of(stranger) != code);
    CHECK(owner.session.invitation() == Invitation{{"play.example.com", rig.config.port}, code});

    const RoomList list = browse(rig).first.value();
    CHECK(list.open_rooms == 2);
    REQUIRE(list.rooms.size() == 1);
    CHECK(list.rooms[0].code == code_of(stranger));
    CHECK(list.rooms[0].leader == "Stranger");
    CHECK(is_refused(rig, DisconnectReason::ServerFull, {.wish = RoomWish::NewPublic}));
    for (int i = 0; i < 3; ++i) CHECK(code_of(knock(rig)) == code_of(stranger));
    CHECK(is_refused(rig, DisconnectReason::ServerFull));

    RigClient& guest =
        knock(rig, {.room = " " + lower_case(code.substr(0, 4)) + "-" + code.substr(4) + "\r\n"});
    CHECK(code_of(guest) == code);
    guest.session.set_private(false);
    rig.run_for(0.2);
    CHECK(browse(rig).first->rooms.size() == 1);
    owner.session.set_private(false);
    rig.run_for(0.2);
    CHECK(browse(rig).first->rooms.at(0).code == code); // before the full one
    CHECK(code_of(knock(rig)) == code);
}

TEST_CASE("after ten wrong guesses an address must wait, unless it is going back to its seat") {
    Rig rig({.password = "sesame"});
    rig.start_run(1, {.password = "sesame"});
    const std::string code = code_of(rig.clients.front());
    const Identity seated = rig.clients.front().identity;
    CHECK(browse(rig).second == DisconnectReason::WrongPassword); // asking with none is no guess
    for (int i = 0; i < 5; ++i) {
        REQUIRE(is_refused(rig, DisconnectReason::NoSuchRoom, {.password = "sesame", .room = "AAAAAAAA"}));
        REQUIRE(browse(rig, "open").second == DisconnectReason::WrongPassword);
    }
    CHECK(is_refused(rig, DisconnectReason::TooManyGuesses, {.password = "sesame", .room = code}));
    CHECK(knock(rig, {.password = "sesame", .room = code}, seated).is(SessionState::Playing));
    rig.run_for(7);
    CHECK(code_of(knock(rig, {.password = " sesame\n", .room = code})) == code);
}

TEST_CASE("the lead passes to whoever has been there longest, and back to a player who hosts") {
    const Identity host = Identity::generate();
    Rig rig({.owner = host.public_key()});
    RigClient& first = knock(rig);
    RigClient& second = knock(rig);
    RigClient& third = knock(rig);
    rig.disconnect(first);
    rig.run_for(0.2);
    RigClient& newcomer = knock(rig);
    CHECK(newcomer.session.seat() == 0);
    CHECK(newcomer.session.lobby().leader == second.session.seat());
    rig.disconnect(second);
    rig.run_for(0.2);
    CHECK(newcomer.session.lobby().leader == third.session.seat());
    RigClient& hosting = knock(rig, {}, host);
    CHECK(hosting.session.lobby().leader == hosting.session.seat());
}

TEST_CASE("a kick frees the seat for good, through a restart, and leaves what was earned") {
    const Scratch mod;
    write_file_atomically(mod.path() / "quick.toml",
                          "[rules]\ncombat_seconds_first = 1\n[danger.0]\nenemy_damage = 0");
    Rig rig({.max_rooms = 1, .content = {mod.path()}});
    rig.start_run(2);
    RigClient& leader = rig.clients.front();
    RigClient& pest = rig.clients.back();
    const std::string code = code_of(leader);
    REQUIRE(rig.run_until([&] { return pest.session.lifetime_points() == 1; }));
    pest.session.kick(leader.identity.public_key());
    rig.run_for(0.2);
    REQUIRE(team_size(rig.world()) == 2);

    leader.session.set_private(true);
    leader.session.set_bot(3, true);
    leader.session.kick(pest.identity.public_key());
    CHECK(ends_with(rig, pest, DisconnectReason::Kicked));
    CHECK(pest.session.profile().career().points == 1);
    CHECK_FALSE(pest.session.profile().held_seat());
    CHECK_FALSE(rig.world().players[1].present);

    rig.server.emplace(rig.config);
    CHECK(is_refused(rig, DisconnectReason::Kicked, {.room = code}, pest.identity));
    CHECK(is_refused(rig, DisconnectReason::PrivateGame));
    RigClient& heir = knock(rig, {.room = code});
    heir.session.choose(0, true);
    REQUIRE(rig.run_until(
        [&] { return heir.is(SessionState::Playing) && leader.session.stats().reconnects == 1; }));
    CHECK(heir.session.seat() == 1);
    CHECK(heir.session.lobby().seats[3].bot);
    CHECK(heir.session.lifetime_points() == 0);
    CHECK(leader.session.take_notices().at(0).starts_with("The server has shut down"));
}

TEST_CASE("bots fill seats, play, stay for the next run, and give way to people") {
    Rig rig;
    RigClient& leader = knock(rig);
    for (const Seat seat : {0, 1, 2, 3, 200}) leader.session.set_bot(seat, true);
    rig.run_for(0.5);
    CHECK(leader.is(SessionState::Lobby));
    CHECK(std::ranges::count(leader.session.lobby().seats, true, &LobbySeat::bot) == 3);
    leader.piloted = true;
    REQUIRE(rig.run_until(
        [&] { return leader.is(SessionState::Playing) && rig.world().players[2].tally.kills > 0; }));
    CHECK(voter_count(rig.world()) == 1);

    RigClient& guest = knock(rig, {.room = code_of(leader)});
    guest.session.set_bot(2, false);
    guest.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return guest.is(SessionState::Playing); }));
    CHECK(team_size(rig.world()) == 4);
    CHECK(voter_count(rig.world()) == 2);

    leader.piloted = false;
    for (RigClient& client : rig.clients) client.session.send({Action::VoteRetire, 1});
    REQUIRE(rig.run_until([&] { return guest.session.results().has_value(); }));
    rig.run_for(0.5);
    CHECK(guest.is(SessionState::Lobby));
    CHECK(std::ranges::count(guest.session.lobby().seats, true, &LobbySeat::ready) == 2);
    CHECK(Database(rig.config.data_dir / server_database_file).integer("SELECT count(*) FROM receipts") == 2);
    rig.clients.clear();
    CHECK(rig.run_until([&] { return rig.server->rooms().empty(); }, 2));
}

TEST_CASE("entering another room gives up a held seat") {
    Rig rig;
    rig.start_run(1);
    const Identity identity = rig.clients.front().identity;
    const std::string left = code_of(rig.clients.front());
    rig.clients.clear();
    rig.run_for(0.2);
    CHECK(browse(rig, {}, identity).first->holds_seat);
    CHECK(code_of(knock(rig, {.wish = RoomWish::NewPublic}, identity)) != left);
    CHECK(rig.server->rooms().size() == 1);
    CHECK(Database(rig.config.data_dir / server_database_file).integer("SELECT count(*) FROM checkpoints") ==
          0);
}

TEST_CASE("chat stays in its room, stays text, is rationed, and can be muted") {
    Rig rig;
    RigClient& reader = knock(rig);
    RigClient& writer = knock(rig, {.name = "Žofie"});
    RigClient& outsider = knock(rig, {.wish = RoomWish::NewPublic});
    CHECK(last_chat(reader) == "Žofie joined.");
    writer.session.say(" %s {} \x1b[2Jпривет\n");
    rig.run_for(0.2);
    CHECK(last_chat(reader) == "%s {} [2Jпривет");
    CHECK(reader.session.chat().entries().back().line.name == "Žofie");
    CHECK(last_chat(outsider).empty());

    for (int i = 1; i <= 20; ++i) writer.session.say(std::to_string(i));
    rig.run_for(0.2);
    CHECK(last_chat(reader) == "5");
    CHECK(last_chat(writer) == "Not sent: wait a moment between messages.");

    reader.session.chat().set_muted(writer.identity.public_key(), true);
    rig.run_for(3);
    writer.session.say("still here");
    rig.run_for(0.2);
    CHECK(last_chat(writer) == "still here");
    CHECK(last_chat(reader) == "Žofie joined.");
}
