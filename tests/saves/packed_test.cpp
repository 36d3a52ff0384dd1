#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/math/hash.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/packed_reader.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/saves/writing/packed_writer.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "tests/support/catch.hpp"

using namespace throng;

namespace {

template <class Number>
struct Numbers {
    std::vector<Number> numbers;
    THRONG_FIELDS(numbers)
};

struct Versioned {
    int format = 0;
    THRONG_FIELDS(format)
};

template <class Record>
Record unpacked(const std::string& bytes) {
    Record record;
    Column object = parse_packed(bytes);
    read_packed(object, record);
    return record;
}

std::string with_replaced(std::string bytes, std::string_view from, std::string_view to) {
    return bytes.replace(bytes.find(from), from.size(), to);
}

World world_in_a_fight(Mode mode) {
    BotRun run(built_in_content(), {.mode = mode, .seed = 1}, team_for_seed(*built_in_content(), 2, 1));
    run.play_until(1000);
    return run.world;
}

/// With every status on every enemy, and numbers as long as any.
World fullest_world() {
    World world = world_in_a_fight(Mode::Horde);
    Random random{1};
    const auto any = [&] { return random.between(-1, 1); };
    while (spawn_enemy(world, 0, Vec2(any()) * world.arena.half_size)) {
    }
    for (Enemy& enemy : world.horde.enemies) {
        all_leaves(enemy, [&]<class Value>(Value& value) {
            if constexpr (std::is_same_v<Value, float> || std::is_same_v<Value, Vec2>)
                value = Value(any());
            else if constexpr (sizeof value == 4)
                value = static_cast<Value>(random.below(1'000'000'000));
            return true;
        });
        enemy.fed %= 1 << 24;
    }
    return world;
}

} // namespace

TEST_CASE("a column keeps numbers of every width, however many are the same") {
    Random random{1};
    for (int width = 1; width <= 64; ++width)
        for (const std::size_t different : {2, 256, 257, 2000})
            for (const float usual_share : {0.f, 0.9f}) {
                CAPTURE(width, different, usual_share);
                std::vector<std::int64_t> choice(different);
                for (std::int64_t& number : choice)
                    number = static_cast<std::int64_t>(random.next()) >> (64 - width);
                Numbers<std::int64_t> column;
                for (std::size_t row = 0; row < 999; ++row)
                    column.numbers.push_back(random.chance(usual_share) ? 0 : choice[row % different]);
                REQUIRE(unpacked<Numbers<std::int64_t>>(pack_record(column)).numbers == column.numbers);
            }
}

TEST_CASE("a packed number may be read as a wider one, and is refused where it does not fit") {
    const std::string bytes = pack_record(Numbers<std::int16_t>{{-300, 7}});
    CHECK(unpacked<Numbers<std::int64_t>>(bytes).numbers == std::vector<std::int64_t>{-300, 7});
    const std::string refusal = "The run's record of 'numbers' is damaged.";
    CHECK_THROWS_WITH(unpacked<Numbers<std::int8_t>>(bytes), refusal);
    CHECK_THROWS_WITH(unpacked<Numbers<std::uint32_t>>(bytes), refusal);
    CHECK_THROWS_WITH(unpacked<Numbers<float>>(bytes), refusal);
    CHECK_THROWS_WITH(unpacked<Numbers<float>>(pack_record(Numbers<float>{{NAN}})), refusal);
}

TEST_CASE("a packed record that is cut short, too long, too deep or newer is refused") {
    const std::string damaged = "The run's record is damaged.";
    std::string bytes = pack_record(Numbers<int>{{1, 2, 3}});
    for (std::size_t size = 0; size < bytes.size(); ++size)
        CHECK_THROWS_WITH(parse_packed(bytes.substr(0, size)), damaged);
    CHECK_THROWS_WITH(parse_packed(pack_record(Numbers<int>{std::vector<int>(500'001)})), damaged);

    PackedWriter deep;
    for (int depth = 0; depth < 16; ++depth) deep.open_object("a");
    for (int depth = 0; depth < 16; ++depth) deep.close_object();
    CHECK_THROWS_WITH(parse_packed(std::move(deep).finish()), damaged);

    ++bytes[packed_mark.size()];
    CHECK_THROWS_WITH(parse_packed(bytes), "The run was saved by a newer version of Throng.");
}

TEST_CASE("a packed keyframe holds what one in JSON does, and can be migrated as JSON") {
    World world = world_in_a_fight(GENERATE(Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox));
    world.rules.combat.chain_reach = 333;
    world.players[0].shield = -0.f;
    const std::string json = save_world(world), packed = pack_world(*copy_world(world));
    CHECK((save_world(load_world(world.content, packed)) == json));
    CHECK((save_world(load_world(world.content, json_of(parse_packed(packed)).dump())) == json));
}

TEST_CASE("a packed keyframe names an unknown field, and passes through the migrations if it is older") {
    const World world = world_in_a_fight(Mode::Bastion);
    const std::string packed = pack_world(world);
    CHECK_THROWS_WITH(load_world(world.content, with_replaced(packed, "\x06max_hp", "\x06old_hp")),
                      "The run was saved with 'old_hp', which this version of Throng does not know.");

    const auto start_of_format = [](int format) {
        const std::string record = pack_record(Versioned{format});
        return record.substr(0, record.size() - 1);
    };
    const auto in_format = [&](int format) {
        return with_replaced(with_replaced(packed, "\x04rail", "\x05track"), start_of_format(keyframe_format),
                             start_of_format(format));
    };
    CHECK(load_world(world.content, in_format(1)).arena.rail.points == world.arena.rail.points);
    CHECK_THROWS_WITH(load_world(world.content, in_format(keyframe_format + 1)),
                      "The run was saved by a newer version of Throng.");
}

TEST_CASE("the fullest arena is within the limits of a packed keyframe and of an input log") {
    const World world = fullest_world();
    REQUIRE(world.horde.crowd.count() == max_enemies);
    const std::string packed = pack_world(world);
    CHECK((pack_world(load_world(world.content, packed)) == packed));
    // Reading that much JSON would take many seconds.
    const std::string json = save_world(world);
    CHECK(json.size() < max_log_line_bytes);
    std::size_t containers = 0;
    for (std::size_t at = 0; (at = json.find_first_of("[{", at)) != std::string::npos; ++at) ++containers;
    CHECK(containers < most_containers);
}

TEST_CASE("a copy of the world takes over an earlier one only if nothing else holds that") {
    const World first = world_in_a_fight(Mode::Waves), second = world_in_a_fight(Mode::Horde);
    std::shared_ptr<const World> held = copy_world(first);
    CHECK(state_hash(*copy_world(second, held)) == state_hash(second));
    CHECK(state_hash(*held) == state_hash(first));

    const World* memory = held.get();
    held = copy_world(second, std::move(held));
    CHECK(held.get() == memory);
    CHECK(state_hash(*held) == state_hash(second));
}

TEST_CASE("the state hash is that of the world's JSON, though a long one is written in parts") {
    BotRun run(built_in_content(), {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 3000}, {Join{}});
    run.play_until(300);
    std::string json;
    int parts = 0;
    save_world(run.world, [&](std::string_view part) {
        json += part;
        ++parts;
    });
    CHECK(parts > 2);
    const std::size_t start = json.find('{', 1);
    CHECK(state_hash(run.world) == hash_bytes(json.substr(start, json.size() - 1 - start)));
}
