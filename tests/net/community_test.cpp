#include "server/core/commands/commands.hpp"
#include "shared/platform/files.hpp"
#include "tests/net/company.hpp"

using namespace throng;

namespace {

std::string reply_to(Rig& rig, const std::string& line) {
    std::optional<std::string> reply;
    run_command(*rig.server, line, [&](const std::string& text) { reply = text; });
    REQUIRE(rig.run_until([&] { return reply.has_value(); }));
    return *reply;
}

} // namespace

TEST_CASE(
    "someone who has left is banned by name, is told why and for how long, and gets in once that is over") {
    Rig rig;
    const Identity pest = Identity::generate();
    rig.disconnect(knock(rig, {.name = "Кира Pest"}, pest));
    rig.run_for(1);
    CHECK(reply_to(rig, "ban кира pest for 2 fortnights").starts_with("'2 fortnights' is not a time"));
    CHECK(reply_to(rig, "BAN  кира pest FOR 3 days because %s; 'spam' for ever")
              .starts_with("Banned " + to_hex(pest.public_key())));
    rig.server.emplace(rig.config);
    const std::string sentence =
        "You are banned from this server for 3 more days. The reason given: %s; 'spam' for ever";
    CHECK(knock(rig, {.name = "Other"}, pest).session.failure().english() == sentence);
    RoomQuery query({.server = {"127.0.0.1", rig.config.port}, .profile = std::make_shared<Profile>(pest)},
                    rig.now());
    rig.run_until([&] {
        query.update(rig.now());
        return query.is_done();
    });
    CHECK(query.failure == sentence);

    rig.server->follow_calendar(unix_now() + std::int64_t{71} * 3600);
    CHECK(knock(rig, {}, pest).is(SessionState::Failed));
    rig.server->follow_calendar(unix_now() + std::int64_t{73} * 3600);
    CHECK(knock(rig, {}, pest).is(SessionState::Lobby));
}

TEST_CASE("a name that two have had is not guessed at") {
    Rig rig;
    for (int i = 0; i < 2; ++i) rig.disconnect(knock(rig, {.name = "Twin"}));
    rig.run_for(1);
    CHECK(reply_to(rig, "admin twin").starts_with("2 players have been 'twin'; give the key."));
    CHECK(reply_to(rig, "admins") == "No admins.");
}

TEST_CASE("taking an absent player's key as a name gains no rights and hides from no ban") {
    Rig rig;
    const Identity absent = Identity::generate(), stranger = Identity::generate();
    const std::string key = short_key(absent.public_key());
    RigClient& impostor = knock(rig, {.name = key}, stranger);
    CHECK(reply_to(rig, "admin " + key).starts_with("No player who is or was here"));
    rig.disconnect(knock(rig, {}, absent));
    rig.run_for(1);
    reply_to(rig, "admin " + key);
    CHECK(rig.server->is_admin(absent.public_key()));
    CHECK_FALSE(rig.server->is_admin(stranger.public_key()));
    impostor.session.rename("deadbeef");
    rig.run_for(1);
    CHECK(reply_to(rig, "ban deadbeef").starts_with("Banned " + to_hex(stranger.public_key())));
}

TEST_CASE("an allow list lets in only admins and those on it, who are greeted") {
    const Identity admin = Identity::generate(), friendly = Identity::generate();
    Rig rig({.motd = "Welcome!\nBe kind.", .admins = {admin.public_key()}, .allow_list = true});
    CHECK(knock(rig, {.name = "Friend"}, friendly)
              .session.failure()
              .english()
              .ends_with("Your key begins " + short_key(friendly.public_key()) + "."));
    RigClient& first = knock(rig, {}, admin);
    CHECK(last_chat(first) == "Be kind.");
    CHECK(browse(rig).first->rooms.empty());
    first.session.say("/allow friend");
    rig.run_for(1);
    RigClient& second = knock(rig, {}, friendly);
    CHECK(second.is(SessionState::Lobby));
    reply_to(rig, "disallow friend");
    rig.run_for(1);
    CHECK(second.session.failure_reason() == DisconnectReason::NotAllowed);
}

TEST_CASE("scheduled backups rotate, and leave other files alone") {
    Rig rig({.backup_minutes = 60, .backups_kept = 2});
    const std::filesystem::path folder = rig.config.data_dir / "backups";
    CHECK(reply_to(rig, "backup mine.db").starts_with("Wrote "));
    write_file_atomically(folder / "scheduled-notes.db", "mine");
    const std::int64_t start = unix_now();
    for (std::int64_t minutes = 5; minutes < 280; minutes += 10) {
        rig.server->follow_calendar(start + 60 * minutes);
        rig.run_for(0.1);
    }
    CHECK(rig.server->backups().last_written() == start + std::int64_t{60} * 245);
    CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == 4);
    CHECK(std::filesystem::exists(folder / "mine.db"));
    CHECK(std::filesystem::exists(folder / "scheduled-notes.db"));
}
