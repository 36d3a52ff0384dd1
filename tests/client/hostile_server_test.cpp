#include "shared/base/log.hpp"
#include "shared/content/load.hpp"
#include "shared/net/snapshot/replica.hpp"
#include "tests/client/hands.hpp"
#include "tests/support/fake_server.hpp"

#include <set>

using namespace throng;
using namespace throng::client;

namespace {

Bytes rewrite(ByteView snapshot, const std::function<void(Records&)>& change_records,
              const std::function<void(Layer, PackedTraits&)>& change_traits) {
    DatagramReader reader(snapshot);
    const Records none;
    const OpeningContext context{none, reader.header().tick, reader.header().origin};
    Bytes opening_bytes;
    if (!reader.opening().empty()) {
        Opening opening = read_opening(reader.opening(), context);
        change_records(opening.records);
        opening_bytes = write_opening(opening, context);
    }
    DatagramWriter writer(reader.header(), opening_bytes);
    for (Entry entry; writer.has_room(Topic::Whole) && reader.next(entry);) {
        if (has_traits(reader.section().topic)) change_traits(reader.section().layer, entry.traits);
        writer.begin_section(reader.section(), 1, entry.slot + 1);
        writer.add(entry);
    }
    return writer.finish();
}

std::vector<std::int32_t*> whole_numbers_of(Records& records) {
    std::vector<std::int32_t*> numbers;
    all_leaves(records, [&]<class Value>(Value& value) {
        if constexpr (std::is_same_v<Value, std::int32_t>) numbers.push_back(&value);
        return true;
    });
    return numbers;
}

/// Replaces values at random, with ones that the wire can carry and no honest server sends.
struct Spoiler {
    Random random;
    float chance = 0;

    template <class Value>
    void operator()(Value& value) {
        if constexpr (HasFields<Value>) {
            value.fields([this](const char*, auto&... members) { ((*this)(members), ...); });
        } else if constexpr (std::is_same_v<Value, Vec2>) {
            if (random.chance(chance)) value = random.in_disc(pick<float>(1, 1e4f, 1e7f));
        } else if constexpr (std::is_same_v<Value, std::string>) {
            if (random.chance(chance))
                value = pick<std::string>("", "../../escaped", "%s%n##{}", "\xff\xc3\n",
                                          std::string(100000, 'W'));
        } else if constexpr (std::ranges::range<Value>) {
            if constexpr (requires { value.clear(); })
                if (random.chance(chance))
                    value.resize(pick(0, 1, 300), value.empty() ? typename Value::value_type{} : value[0]);
            for (auto& element : value) (*this)(element);
        } else if constexpr (std::is_enum_v<Value>) {
            if (random.chance(chance)) value = static_cast<Value>(random.below(count_of<Value>));
        } else if constexpr (std::is_floating_point_v<Value>) {
            if (random.chance(chance)) value = pick<Value>(0, -1, 1e8f, -1e30f, 3e38f);
        } else if constexpr (std::is_integral_v<Value>) {
            if (random.chance(chance))
                value = static_cast<Value>(pick(0, 0, 1, 2, 3, -1, 1000, -1000, 4000, 1 << 23, -(1 << 23),
                                                (1 << 30) - 1, least_in_record, most_in_record, INT32_MAX,
                                                INT32_MIN));
        }
    }

    template <class Value = int>
    Value pick(const auto&... choices) {
        return std::array{Value(choices)...}[random.below(sizeof...(choices))];
    }

    Bytes message(ByteView honest) {
        auto lie = decode<ServerMessage>(honest);
        std::visit(*this, lie);
        return encode(lie);
    }

    Bytes snapshot(ByteView honest) {
        return rewrite(honest, std::ref(*this), [&](Layer, PackedTraits& traits) {
            if (random.chance(0.2f)) (*this)(traits);
        });
    }
};

} // namespace

TEST_CASE("A hostile server neither crashes the game nor makes it write a file") {
    const char* const more = std::getenv("THRONG_VISITS");
    const int visits = more ? std::stoi(more) : 16;
    silence_log();
    Hands hands;
    const auto files = [&] {
        std::set<std::filesystem::path> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(hands.data.path()))
            found.insert(entry.path());
        return found;
    };
    const auto files_before = files();
    std::vector<std::vector<OutgoingPacket>> recordings;
    for (const Mode mode : {Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox})
        recordings.push_back(record_visit(mode, 5, 24));

    int played = 0, refused = 0;
    for (int visit = 0; visit < visits; ++visit) {
        INFO("visit " << visit);
        FakeServer server;
        Context& context = hands.game->context();
        context.visiting = Venue{.kind = Venue::Kind::Join, .address = server.address()};
        REQUIRE(hands.until([&] { return server.poll(steady_now()); }));
        Spoiler spoiler{Random{static_cast<std::uint64_t>(visit)}};
        bool has_played = false;
        for (const OutgoingPacket& packet : recordings[visit % recordings.size()]) {
            // Most lies end the visit, so few packets have any, and those have several.
            spoiler.chance =
                spoiler.random.chance(packet.channel == Channel::Reliable ? 0.12f : 0.5f) ? 0.04f : 0;
            server.send(packet.channel, packet.channel == Channel::Reliable ? spoiler.message(packet.bytes)
                                                                            : spoiler.snapshot(packet.bytes));
            hands.game->frame();
            if (!server.poll(steady_now()) || !context.visit) break;
            has_played |= context.visit->scene != nullptr;
        }
        played += has_played ? 1 : 0;
        refused += server.poll(steady_now()) ? 0 : 1;
        hands.game->frame();
        context.leaving = true;
        hands.game->frame();
    }
    CHECK(played > 0);
    CHECK(refused > 0);
    CHECK(files() == files_before);
    CHECK_FALSE(std::filesystem::exists(hands.data.path() / "../../escaped"));
}

TEST_CASE("A hostile server's zeros and largest sizes divide nothing, overflow nothing and stall no loop") {
    const int radius = GENERATE(0, (1 << 24) - 1);
    silence_log();
    Hands hands;
    FakeServer server;
    hands.game->context().visiting = Venue{.kind = Venue::Kind::Join, .address = server.address()};
    REQUIRE(hands.until([&] { return server.poll(steady_now()); }));
    bool has_drawn_them = false;
    for (const OutgoingPacket& packet : record_visit(Mode::Bastion, 5, 12)) {
        if (packet.channel == Channel::Reliable &&
            std::holds_alternative<RunSummary>(decode<ServerMessage>(packet.bytes)))
            break;
        const auto zero_stages = [](Records& records) { records.run.final_stage = 0; };
        const auto resize = [&](Layer layer, PackedTraits& row) {
            if (layer != Layer::Enemies) return;
            auto traits = row.as<EnemyTraits>();
            traits.radius = radius - usual_radius(*built_in_content(), traits);
            traits.lunge_length = 100;
            traits.status |= WindingUp;
            row = packed(traits);
        };
        server.send(packet.channel, packet.channel == Channel::Reliable
                                        ? packet.bytes
                                        : rewrite(packet.bytes, zero_stages, resize));
        hands.game->frame();
        REQUIRE(hands.game->context().visit);
        if (const Scene* scene = hands.visit().scene; scene && !scene->enemies.empty())
            has_drawn_them |= scene->run.final_stage == 0 && scene->enemies[0].traits.radius == radius;
    }
    CHECK(has_drawn_them);
}

TEST_CASE("A hostile server's snapshot is refused if any whole number of its records is out of bounds") {
    const std::int32_t lie = GENERATE(INT32_MIN, least_in_record - 1, most_in_record + 1, INT32_MAX);
    static const auto packets = record_visit(Mode::Waves, 5, 6);
    const auto first = std::ranges::find(packets, Channel::Unreliable, &OutgoingPacket::channel);
    REQUIRE(first != packets.end());
    const auto receive = [&](const std::function<void(Records&)>& change) {
        std::vector<Event> events;
        return Replica(built_in_content(), DatagramReader(first->bytes).header().epoch)
            .receive(rewrite(first->bytes, change, [](Layer, PackedTraits&) {}), 0, 0, events);
    };
    std::size_t count = 0;
    REQUIRE(receive([&](Records& records) { count = whole_numbers_of(records).size(); }));
    REQUIRE(count > 50);
    // A price is worked out from it, so its bound is narrower.
    CHECK_THROWS_AS(receive([](Records& records) { records.run.level = most_in_record; }), ProtocolError);
    for (std::size_t index = 0; index < count; ++index)
        CHECK_THROWS_AS(receive([&](Records& records) { *whole_numbers_of(records)[index] = lie; }),
                        ProtocolError);
}

TEST_CASE("A hostile server's least and greatest numbers overflow nothing that shows them") {
    silence_log();
    Hands hands;
    FakeServer server;
    hands.game->context().visiting = Venue{.kind = Venue::Kind::Join, .address = server.address()};
    REQUIRE(hands.until([&] { return server.poll(steady_now()); }));
    Random random{3};
    const auto stretch = [&](Records& records) {
        const Records honest = records;
        for (std::int32_t* number : whole_numbers_of(records))
            *number = random.chance(0.5f) ? least_in_record : most_in_record;
        // These have narrower bounds of their own.
        records.run.stage = honest.run.stage;
        records.run.level = honest.run.level;
        records.run.final_stage = honest.run.final_stage;
        records.run.train_gear = honest.run.train_gear;
        for (Seat seat = 0; seat < max_players; ++seat) {
            records.players[seat].mobility = honest.players[seat].mobility;
            records.players[seat].gold = honest.players[seat].gold;
            records.players[seat].quick_time.kind = QuickTimeKind::Bar;
        }
        records.run.boss = 0;
    };
    bool has_shown_them = false;
    for (const OutgoingPacket& packet : record_visit(Mode::Waves, 5, 48)) {
        Bytes bytes = packet.bytes;
        if (packet.channel != Channel::Reliable) {
            bytes = rewrite(bytes, stretch, [](Layer, PackedTraits&) {});
        } else if (auto message = decode<ServerMessage>(bytes);
                   auto* summary = std::get_if<RunSummary>(&message)) {
            for (PlayerSummary& player : summary->players)
                player.points = player.tally.kills = player.tally.chaff = INT32_MAX;
            summary->timeline = {{.time = INT32_MIN}, {.time = INT32_MAX}, {.time = INT32_MIN}};
            bytes = encode(message);
        }
        server.send(packet.channel, bytes);
        hands.game->frame();
        REQUIRE(hands.game->context().visit);
        if (const Scene* scene = hands.visit().scene)
            has_shown_them |= scene->run.boss_phase == least_in_record;
    }
    CHECK(has_shown_them);
    CHECK(hands.until([&] { return hands.shows("+2147483647"); }));
}
