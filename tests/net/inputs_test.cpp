#include "client/connection/input_sender.hpp"
#include "server/rooms/input_buffer.hpp"
#include "shared/math/trig.hpp"
#include "tests/net/company.hpp"
#include "tests/support/input_meter.hpp"

using namespace throng;

namespace {

/// Of any width, so that the shortest and the longest codes both come up.
std::uint32_t any_number(Random& random, std::uint32_t most) {
    const auto bits = static_cast<std::uint32_t>(random.next());
    return std::min(bits >> random.below(32), most);
}

InputPacket any_packet(Random& random) {
    InputPacket packet;
    packet.epoch = static_cast<std::uint8_t>(random.next());
    packet.last_tick = static_cast<Tick>(any_number(random, std::numeric_limits<Tick>::max()));
    packet.frames.resize(random.below(max_players + 1));
    for (std::vector<InputFrame>& frames : packet.frames) {
        frames.resize(random.below(max_frames_per_packet + 1));
        for (InputFrame held; InputFrame & frame : frames) {
            for (std::int8_t* axis : {&held.move_x, &held.move_y})
                if (random.chance(0.4f)) *axis = static_cast<std::int8_t>(*axis + any_number(random, ~0U));
            if (random.chance(0.2f)) held.view_delay = random.below(max_view_delay_ticks + 1);
            held.buttons = random.chance(0.2f) ? random.below(16) : 0;
            frame = held;
        }
    }
    packet.pace.made_at_once = 1 + random.below(max_frames_per_packet);
    packet.pace.held_back = random.below(max_frames_per_packet + 1);
    auto& [newest, sealed, missing] = packet.acknowledgement;
    for (std::uint32_t left = random.below(max_missing_ranges + 1); left > 0; --left) {
        const Sequence first = sealed + 1 + any_number(random, 1 << 20);
        sealed = first + any_number(random, 1 << 20);
        missing.push_back({first, sealed});
    }
    sealed += any_number(random, ~sealed);
    newest = sealed + any_number(random, ~sealed);
    return packet;
}

std::vector<Sequence> numbers_of(const Acknowledgement& acknowledgement) {
    std::vector numbers{acknowledgement.newest, acknowledgement.sealed};
    for (const SequenceRange& range : acknowledgement.missing)
        numbers.insert(numbers.end(), {range.first, range.last});
    return numbers;
}

/// The ticks in which a client at 60 Hz sends, of the 12 after a long rest.
std::vector<Tick> ticks_of_sending(const std::function<InputFrame(Tick)>& frame_at) {
    constexpr Tick rest = 300;
    InputSender sender(1, 1);
    Arrivals arrivals;
    std::vector<Tick> ticks;
    for (Tick tick = 1; tick <= rest + 12; ++tick) {
        sender.add(0, tick, tick > rest ? frame_at(tick - rest) : InputFrame{});
        if (sender.take(tick / 60.0, 0, arrivals) && tick > rest) ticks.push_back(tick - rest);
    }
    return ticks;
}

struct Play {
    InputFigures input;
    double corrected_share = 0;
};

/// One client on a lossy link, which draws at its own rate. With no `stick` the autopilot steers.
Play play_at(double frames_per_second, const std::function<Vec2(Seconds)>& stick, Seconds seconds = 30) {
    Rig rig;
    rig.start_run(1, {.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 50},
                      .link = LinkConditions{.rtt_ms = 150, .jitter_ms = 20, .loss_percent = 5}});
    RigClient& client = rig.clients.front();
    client.stalled = true;
    Seconds next = rig.now();
    const auto draw = [&] {
        for (; next <= rig.now(); next += 1 / frames_per_second)
            client.session.update(next,
                                  stick ? Controls{stick(next)} : client.pilot.drive(client.session, next));
        return false;
    };
    rig.run_until(draw, 5);
    const SessionStats before = client.session.stats();
    InputMeter meter(rig);
    rig.run_until(
        [&] {
            draw();
            meter.note_frame();
            return false;
        },
        seconds);
    const SessionStats& after = client.session.stats();
    return {meter.figures(), static_cast<double>(after.corrections - before.corrections) /
                                 static_cast<double>(after.snapshots - before.snapshots)};
}

} // namespace

TEST_CASE("any input packet survives the wire, and no part of one passes for a whole") {
    Random random{11};
    for (int round = 0; round < 1000; ++round) {
        const InputPacket sent = any_packet(random);
        Bytes bytes = encode(sent);
        const InputPacket got = decode<InputPacket>(bytes);
        REQUIRE((got.epoch == sent.epoch && got.last_tick == sent.last_tick && got.frames == sent.frames &&
                 got.pace == sent.pace));
        REQUIRE(numbers_of(got.acknowledgement) == numbers_of(sent.acknowledgement));
        REQUIRE_THROWS_AS(decode<InputPacket>(ByteView(bytes).first(random.below(bytes.size()))),
                          ProtocolError);
        bytes.push_back(1);
        REQUIRE_THROWS_WITH(decode<InputPacket>(bytes), "bytes after a message");
    }
}

TEST_CASE("a damaged input packet is refused, or is within every limit") {
    Random random{12};
    int refused = 0, taken = 0;
    for (int round = 0; round < 3000; ++round) {
        Bytes bytes = encode(any_packet(random));
        const std::size_t place = random.below(bytes.size());
        bytes[place] ^= 1 << random.below(8);
        try {
            const InputPacket got = decode<InputPacket>(bytes);
            std::vector<Sequence> numbers = numbers_of(got.acknowledgement);
            std::swap(numbers[0], numbers[1]);
            std::ranges::rotate(numbers, numbers.begin() + 2);
            REQUIRE(
                (got.last_tick >= 0 && got.frames.size() <= max_players && std::ranges::is_sorted(numbers)));
            ++taken;
        } catch (const ProtocolError&) {
            ++refused;
        }
    }
    CHECK(std::min(refused, taken) > 300);
    CHECK_THROWS_WITH(
        decode<InputPacket>(encode(InputPacket{1, 99, {std::vector<InputFrame>(max_frames_per_packet + 1)}})),
        "a number out of range");
    CHECK_THROWS_WITH(decode<InputPacket>(Bytes(40)), "a message with no end");
}

TEST_CASE("input is sent when it changes, and at once if that would show") {
    using Ticks = std::vector<Tick>;
    CHECK(ticks_of_sending([](Tick) { return InputFrame{}; }) == Ticks{3, 6, 9, 12});
    CHECK(ticks_of_sending([](Tick tick) { return InputFrame{static_cast<std::int8_t>(tick)}; }) ==
          Ticks{2, 4, 6, 8, 10, 12});
    CHECK(ticks_of_sending([](Tick) { return InputFrame{127}; }) == Ticks{1, 2, 3, 6, 9, 12});
    CHECK(ticks_of_sending([](Tick tick) { return InputFrame{.buttons = tick == 4}; }) ==
          Ticks{3, 4, 5, 6, 9, 12});
}

TEST_CASE("a stick that never rests gets 30 packets a second, with each frame in three") {
    InputSender sender(1, 2);
    Arrivals arrivals;
    Random random{13};
    std::map<Tick, int> copies;
    std::vector<InputFrame> made(1);
    int packets = 0;
    for (Tick tick = 1; tick <= 600; ++tick) {
        sender.add(0, tick, {});
        sender.add(1, tick, made.emplace_back(frame_of({random.direction()})));
        const std::optional<InputPacket> packet = sender.take(tick / 60.0, 0, arrivals);
        if (!packet) continue;
        ++packets;
        for (Tick of = tick - static_cast<Tick>(packet->frames[1].size());
             const InputFrame frame : packet->frames[1])
            if (frame == made[++of]) ++copies[of];
    }
    CHECK(packets == 300);
    for (Tick tick = 1; tick < 590; ++tick) REQUIRE(copies[tick] == 3);
}

TEST_CASE("frames that could wait do not make a packet count as late") {
    const InputFrame left{-127}, nearly_left{-125}, right{127};
    const auto timed = [&](const std::vector<InputFrame>& frames, Pace pace) {
        InputBuffer buffer;
        buffer.receive({&left, 1}, 20, 0);
        buffer.take_report();
        buffer.receive(frames, 20 + static_cast<Tick>(frames.size()), 0, pace);
        return buffer.take_report().tightest;
    };
    CHECK(timed({nearly_left, left, left}, {1, 2}) == 23);
    CHECK(timed({right, right}, {1, 1}) == 21);
    CHECK(timed({left, left}, {2, 0}) == 21);
    // These follow a lost packet.
    CHECK(timed({left, left, left, left}, {1, 1}) == 23);
    CHECK(timed({left, left, left, left}, {2, 0}) == 21);
    CHECK(timed({right, right, right, right}, {1, 1}) == 22);
}

TEST_CASE("a frame that comes late is the one repeated") {
    InputBuffer buffer;
    buffer.receive(std::vector<InputFrame>{{-127}}, 11, 10);
    for (Tick tick = 11; tick <= 20; ++tick) buffer.take(tick);
    buffer.receive(std::vector<InputFrame>{{127, 0, DashButton}}, 18, 20);
    buffer.receive(std::vector<InputFrame>{{5}}, 17, 20);
    CHECK(buffer.take(21) == InputFrame{127});
}

TEST_CASE("a lost snapshot is reported without waiting for the next packet's turn") {
    InputSender sender(1, 1);
    Arrivals arrivals;
    for (Tick tick = 1; tick <= 30; ++tick) {
        sender.add(0, tick, {});
        if (tick == 28) arrivals.note({.sequence = 2}, 0);
        REQUIRE(sender.take(tick / 60.0, 0, arrivals).has_value() ==
                (tick == 28 || (tick < 28 && tick % 3 == 0)));
    }
}

TEST_CASE("at any frame rate a player sends under 2.5 kB/s, and it arrives in time") {
    const double frames_per_second = GENERATE(30, 60, 144);
    const bool is_piloted = GENERATE(true, false);
    INFO(frames_per_second << (is_piloted ? " piloted" : " circling"));
    const std::function circle = [](Seconds now) {
        return unit_at(tau * static_cast<float>(std::fmod(now, 1)));
    };
    const Play play = play_at(frames_per_second, is_piloted ? nullptr : circle);
    CHECK(play.input.sent_bytes_per_second < 2500);
    // Half the round trip is 75 ms. The rest is for jitter, loss and waiting for a frame.
    CHECK(play.input.delay_ms < (frames_per_second == 30 ? 190 : is_piloted ? 150 : 170));
    CHECK(play.corrected_share < 0.01);
}

TEST_CASE("a spectator sends only acknowledgements") {
    Rig rig;
    rig.start_run(1, {.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 50}});
    const Session& watcher = knock(rig, {.room = code_of(rig.clients.front()), .seats = 0}).session;
    rig.run_for(2);
    const std::uint64_t before = watcher.stats().bytes_out;
    rig.run_for(10);
    CHECK(static_cast<double>(watcher.stats().bytes_out - before) / 10 == Approx(150).margin(75));
}
