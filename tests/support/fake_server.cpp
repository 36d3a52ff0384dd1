#include "tests/support/fake_server.hpp"

#include "shared/content/load.hpp"
#include "tests/support/staging.hpp"

namespace throng {

std::vector<std::unique_ptr<Carrier>> FakeServer::listen() {
    std::vector<std::unique_ptr<Carrier>> carriers;
    port_ = carriers.emplace_back(loopback_carrier())->local().port;
    return carriers;
}

bool FakeServer::poll(Seconds now) {
    for (const Gateway::News& news : gateway_.poll(now))
        if (std::get_if<Login>(std::get_if<ClientMessage>(&news.content)))
            visitor_ = news.connection;
        else if (news.connection == visitor_ && std::holds_alternative<Departure>(news.content))
            visitor_ = no_connection;
    gateway_.transport().flush();
    return visitor_ != no_connection;
}

void FakeServer::send(Channel channel, ByteView bytes) {
    gateway_.send({visitor_, channel, {bytes.begin(), bytes.end()}});
    gateway_.transport().flush();
}

std::vector<OutgoingPacket> record_visit(Mode mode, int stage, Tick ticks) {
    constexpr ConnectionId visitor = 1;
    const ServerConfig config{.cheats = true, .unlock_all = true};
    Room room("FAKEROOM", config, built_in_content(), {.mode = mode, .seed = 1, .sandbox_enemies = 60});
    const auto hear = [&](auto content) {
        room.inbox.push_back({visitor, std::move(content)});
        room.tick();
    };
    hear(Arrival{{1}, "Visitor", built_in_content()->fingerprint});
    room.outbox.send(visitor, ReceiptDigest{});
    hear(Career{});
    for (Seat seat = 1; seat < max_players; ++seat) hear(ClientMessage(SetBot{seat, true}));
    hear(ClientMessage(Say{"Hello"}));
    hear(ClientMessage(Choose{0, true}));
    World& world = staged_world(*room.run());
    for (Player& player : world.players) player.god = true;
    world.mode->jump_stages(world, stage - 1);
    // The first seconds are empty, so the autopilot plays them unseen.
    room.run()->detach(visitor);
    for (Outbox unsent; world.tick < 12 * ticks_per_second; unsent = {}) room.run()->tick(unsent);
    room.run()->attach(visitor, 1, {0}, {}, room.outbox);
    for (Tick tick = 0; tick < ticks; ++tick) room.tick();
    if (world.horde.crowd.count() == 0) throw std::logic_error("The recording has no enemies.");
    hear(ClientMessage(SeatCommand{0, {Action::VoteRetire, 1}}));
    return std::move(room.outbox.packets);
}

} // namespace throng
