#include "shared/content/load.hpp"
#include "shared/net/transport/secure_channel.hpp"
#include "shared/net/transport/transport.hpp"
#include "tests/progress/helpers.hpp"

using namespace throng;

namespace {

/// Speaks the protocol to the rig's server by hand, with none of a Session's scruples.
struct Rogue {
    explicit Rogue(Rig& on) : rig(on), transport(connect_bare(on.config.port)) {
        REQUIRE(until([&] { return connected; }));
    }

    bool until(const std::function<bool()>& holds, Seconds patience = 5) {
        return rig.run_until(
            [&] {
                while (const std::optional<TransportEvent> event = transport.poll()) hear(*event);
                return holds();
            },
            patience);
    }
    void wait() {
        until([] { return false; }, 0.3);
    }

    void hear(const TransportEvent& event) {
        connected |= event.type == TransportEvent::Type::Connected;
        if (event.type == TransportEvent::Type::Disconnected)
            reason = static_cast<DisconnectReason>(event.code);
        if (event.type != TransportEvent::Type::Received || event.channel != Channel::Reliable) return;
        if (!channel) return void(greeting = Bytes(event.bytes.begin(), event.bytes.end()));
        const auto message = decode<ServerMessage>(*channel->open(event.channel, event.bytes));
        if (const auto* update = std::get_if<Entitlements>(&message)) entitlements = *update;
    }

    /// Sends a client's hello and returns the server's.
    Bytes greet(const Bytes& hello) {
        send_raw(hello);
        REQUIRE(until([&] { return !greeting.empty(); }));
        return greeting;
    }

    void log_in(const Identity& identity, Login login = {}) {
        login.content_fingerprint = built_in_content()->fingerprint;
        Handshake handshake(Handshake::ChannelEnd::Client, identity);
        send_raw(handshake.receive(greet(handshake.hello())));
        channel = handshake.channel();
        send(login);
    }

    void send_raw(const Bytes& bytes) { transport.send(0, Channel::Reliable, bytes); }
    Bytes send(const ClientMessage& message) {
        Bytes sealed = channel->seal(Channel::Reliable, encode(message));
        send_raw(sealed);
        wait();
        return sealed;
    }

    Rig& rig;
    Transport transport;
    bool connected = false;
    Bytes greeting;
    std::optional<SecureChannel> channel;
    std::optional<DisconnectReason> reason;
    Entitlements entitlements;
};

const Room& room_of(Rig& rig) {
    return rig.server->rooms().front().room();
}

} // namespace

TEST_CASE("under listed trust, forged, altered and borrowed receipts gain nothing") {
    const Identity listed = Identity::generate();
    const Identity cheat = Identity::generate();
    Rig rig({.trust = TrustSetting::Listed, .trusted_keys = {listed.public_key()}});
    const auto replaced = [](std::string text, const std::string& from, const std::string& to) {
        return text.replace(text.find(from), from.size(), to);
    };
    const PublicKey& own = cheat.public_key();
    const PublicKey other = Identity::generate().public_key();
    const std::string genuine = sign_receipt(sample_receipt(own, 1, 1), listed).text;
    const std::string self_signed = sign_receipt(sample_receipt(own, 2, 20), cheat).text;
    const std::string borrowed = sign_receipt(sample_receipt(other, 3, 20), listed).text;

    Rogue rogue(rig);
    rogue.log_in(cheat);
    const Entitlements fresh = rogue.entitlements;
    REQUIRE_FALSE(fresh.locked.empty());
    rogue.send(SyncBatch{{self_signed, replaced(self_signed, to_hex(own), to_hex(listed.public_key())),
                          replaced(genuine, "\"points\":1", "\"points\":9"), borrowed,
                          replaced(borrowed, to_hex(other), to_hex(own)), "", "nonsense"}});
    CHECK(rogue.entitlements == fresh);
    rogue.send(SyncBatch{{genuine, genuine}});
    rogue.send(SyncBatch{{genuine}});
    CHECK(rogue.entitlements.points == 1);
}

TEST_CASE("a server that counts fewer points scales the upgrades down for the visit and says why") {
    const Identity listed = Identity::generate();
    Rig rig({.trust = TrustSetting::Listed, .trusted_keys = {listed.public_key()}});
    const auto profile = new_profile();
    profile->keep(sample_receipts(listed, profile->identity().public_key(), 1, 3));
    profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 2, 10));
    REQUIRE(profile->set_level(upgrade_called("health"), 4));
    RigClient& client = visit(rig, profile);
    CHECK(was_told(client, "trusts only servers that it lists, so you have fewer upgrades on this visit: it "
                           "counts 3 of your 23 points"));
    client.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return client.is(SessionState::Playing); }));
    CHECK(client.session.scene().me().max_hp == 110);
    CHECK(profile->allocation() == Allocation{{"health", 4}});
}

TEST_CASE("an overspent allocation gains nothing, before a run or during it") {
    Rig rig;
    Rogue rogue(rig);
    rogue.log_in(Identity::generate(), {.allocation = {{"health", 255}, {"start_wave", 3}}});
    rogue.send(Choose{0, true});
    rogue.send(Allocate{{{"health", 5}}});
    CHECK(rig.world().players[0].kit.build.permanents.empty());
    CHECK(rig.world().players[0].stats[Stat::MaxHp] == 100);
    CHECK(rig.world().run.stage == 1);
}

TEST_CASE("what is locked cannot be played, however it is asked for") {
    const DefIndex medic = find_def(built_in_content()->characters, "medic");
    Rig rig;
    const auto profile = new_profile();
    RigClient& client = visit(rig, profile, {.setup = RunSetup{.danger = 5}});
    client.session.choose(medic, true);
    rig.run_for(0.3);
    CHECK(was_told(client, "Medic is locked: Reach stage 5."));
    client.session.choose(0, true);
    rig.run_for(0.3);
    CHECK(was_told(client, "is locked: Win 1 run on danger 4"));
    client.session.configure({.modifiers = 1U << find_def(built_in_content()->modifiers, "famine")});
    rig.run_for(0.3);
    CHECK(was_told(client, "Famine is locked"));
    CHECK(room_of(rig).lobby().setup == RunSetup{});
    CHECK(room_of(rig).run() == nullptr);

    SECTION("until it is earned") {
        profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 1, 4));
    }
    SECTION("unless the server opens everything") {
        rig.config.unlock_all = true;
        rig.server.emplace(rig.config);
    }
    RigClient& again = visit(rig, profile);
    again.session.choose(medic, true);
    REQUIRE(rig.run_until([&] { return again.is(SessionState::Playing); }));
    CHECK(again.session.kit(0).build.character == medic);
}

TEST_CASE("leaving and rejoining gains nothing, and nobody else gets the seat") {
    const Scratch mod;
    Rig rig({.content = {write_quick_mod(mod.path())}});
    const auto profile = new_profile();
    RigClient& stayer = visit(rig, new_profile());
    RigClient* leaver = &visit(rig, profile, {.name = "Ada"});
    stayer.piloted = true;
    clear_stages(rig, *leaver, 1);
    Player& player = rig.world().players[1];
    player.hp = 40;
    const float gold = player.gold;
    for (int visits = 0; visits < 4; ++visits) {
        rig.disconnect(*leaver);
        leaver = &visit(rig, profile, {.name = "Ada"});
        leaver->session.choose(1, true);
    }
    CHECK(rig.world().run.phase == Phase::Clear);
    CHECK(player.hp == 40);
    CHECK(player.gold == gold);
    CHECK(player.kit.build.character == 0);

    rig.disconnect(*leaver);
    const RigClient& impostor =
        visit(rig, new_profile(), {.name = "Ada", .room = stayer.session.lobby().code});
    CHECK(impostor.session.seat() == 2);
    CHECK(impostor.session.lifetime_points() == 0);
    clear_stages(rig, stayer, 3);
    CHECK(visit(rig, profile).session.seat() == 1);
    rig.run_for(0.3);
    CHECK(profile->career().points == 2);
    CHECK(stayer.session.lifetime_points() == 6);
}

TEST_CASE("a replayed packet does nothing, on its own connection or another") {
    Rig rig;
    const Identity player = Identity::generate();
    Rogue rogue(rig);
    rogue.log_in(player);
    const Bytes recorded = rogue.send(Choose{1, false});
    REQUIRE(room_of(rig).lobby().seats[0].character == 1);
    rogue.send(Choose{2, false});
    rogue.send_raw(recorded);
    rogue.wait();
    CHECK(room_of(rig).lobby().seats[0].character == 2);

    Rogue other(rig);
    other.log_in(Identity::generate());
    other.send_raw(recorded);
    REQUIRE(other.until([&] { return other.reason.has_value(); }));
    CHECK(other.reason == DisconnectReason::Malformed);
}

TEST_CASE("a relayed handshake does not let a server in the middle log in as its visitor") {
    Rig rig;
    const Identity victim = Identity::generate();
    const Identity middle = Identity::generate();
    Handshake victims(Handshake::ChannelEnd::Client, victim);
    Rogue rogue(rig);

    SECTION("with a proof that the visitor gave to the one in the middle") {
        rogue.greet(victims.hello());
        Handshake middles(Handshake::ChannelEnd::Server, middle);
        rogue.send_raw(victims.receive(middles.receive(victims.hello())));
    }
    SECTION("with its own one-time key under the visitor's name") {
        Bytes hello = Handshake(Handshake::ChannelEnd::Client, middle).hello();
        std::ranges::copy(victim.public_key(), hello.begin());
        const Bytes servers = rogue.greet(hello);
        CHECK_THROWS_AS(victims.receive(servers), ProtocolError);
        rogue.send_raw(Bytes(sizeof(Signature)));
    }
    SECTION("by passing everything on unchanged, and then speaking itself") {
        rogue.send_raw(victims.receive(rogue.greet(victims.hello())));
        Handshake own(Handshake::ChannelEnd::Client, middle);
        own.receive(Handshake(Handshake::ChannelEnd::Server, middle).receive(own.hello()));
        rogue.send_raw(own.channel().seal(Channel::Reliable, encode<ClientMessage>(Login{})));
    }
    REQUIRE(rogue.until([&] { return rogue.reason.has_value(); }));
    CHECK(rogue.reason == DisconnectReason::Malformed);
    CHECK(rig.server->rooms().empty());
}
