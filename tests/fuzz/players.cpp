#include "server/rooms/room.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "tests/fuzz/target.hpp"

// What a player who has logged in can send to a room.
namespace throng::fuzz {
namespace {

constexpr ConnectionId player = 1;

void play_messages(ByteView input) {
    static const ServerConfig config{.unlock_all = true};
    Room room("FUZZROOM", config, built_in_content(), {.seed = 1});
    // With none, one or two seats.
    room.inbox.push_back(
        {player, Arrival{{1}, "Player", built_in_content()->fingerprint, {}, input.size() % 3}});
    for_each_packet(input, [&](Channel channel, ByteView packet) {
        try {
            if (channel == Channel::Reliable)
                room.inbox.push_back({player, decode<ClientMessage>(packet)});
            else
                room.inbox.push_back({player, decode<InputPacket>(packet)});
        } catch (const ProtocolError&) {
            return;
        }
        room.tick();
    });
    if (!room.run()) return;
    require_sound(room.run()->world());
    expect(!room.run()->world().run.cheated, "cheats need a server that allows them");
}

std::vector<Bytes> message_seeds() {
    std::vector<Bytes> seeds;
    for (const Mode mode : {Mode::Waves, Mode::Horde, Mode::Bastion}) {
        Bytes& seed = seeds.emplace_back();
        for (const ClientMessage& message : std::vector<ClientMessage>{
                 Login{"Name", "word", "ROOM", RunSetup{}}, Allocate{{{"might", 1}}},
                 SyncBatch{{"text"}, {1}}, Say{"Hello"}, SetBot{1, true}, SetPrivate{true}, Kick{},
                 Configure{{.mode = mode, .seed = 2}}, Choose{0, true}, SetView{1000},
                 SeatCommand{0, {Action::Construct, 10, 0, {96, 0}, 100}},
                 SeatCommand{0, {Action::AddCar, 0, 0, {}, 100}}, SeatCommand{0, {Action::Ping}},
                 SeatCommand{0, {Action::RingBell}}, SeatCommand{0, {Action::PassCard, 0, 1, {}, 1}},
                 SeatCommand{0, {Action::GiveGold, 1, 0, {}, 5}},
                 SeatCommand{0, {Action::GiveItem, 0, 0, {}, 1}}})
            append_packet(seed, Channel::Reliable, encode(message));
        for (Tick tick = 6; tick < 12; ++tick)
            append_packet(seed, Channel::Unreliable,
                          encode(InputPacket{1, tick, {{{127, 0, 1, 3}}}, {2, 2, {{1, 1}}}}));
    }
    return seeds;
}

} // namespace

const Target messages{"messages", play_messages, message_seeds};

} // namespace throng::fuzz
