#include "server/replication/replicator.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/net/snapshot/replica.hpp"
#include "shared/saves/writing/packed_writer.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/view/observe.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/catch.hpp"

using namespace throng;

namespace {

/// A replicator and a replica, joined by a link that does whatever the test likes.
struct Mirror {
    struct Weather {
        float loss = 0;
        float duplication = 0;
        Tick longest_delay = 0;
    };

    BotRun run;
    Random random;
    Weather weather;
    Picture picture;
    std::vector<PastHealth> health;
    Replicator replicator{built_in_content(), 1};
    Replica replica{built_in_content(), 1};
    std::multimap<Tick, Bytes> down;
    std::multimap<Tick, Acknowledgement> up;
    std::vector<Event> events;
    std::vector<Bytes> last_snapshot;
    std::size_t bytes_sent = 0;

    Mirror(const RunSetup& setup, int players)
        : run(built_in_content(), setup, team_for_seed(*built_in_content(), players, setup.seed)),
          random{setup.seed} {
        run.advance();
    }

    template <class Packet>
    void post(std::multimap<Tick, Packet>& queue, const Packet& packet) {
        for (int copies = random.chance(weather.duplication) ? 2 : 1; copies > 0; --copies)
            if (!random.chance(weather.loss))
                queue.emplace(run.world.tick + random.below(weather.longest_delay + 1), packet);
    }

    void play(Tick ticks) {
        for (; ticks > 0; --ticks) {
            run.advance();
            const Tick now = run.world.tick;
            if (now % ticks_per_snapshot == 0) {
                picture.capture(run.world, health);
                std::vector<Event> cosmetics;
                std::ranges::copy_if(run.world.events, std::back_inserter(cosmetics),
                                     [](const Event& event) { return is_cosmetic(event.type); });
                const Replicator::Snapshot snapshot = replicator.replicate(picture, {}, cosmetics);
                last_snapshot = snapshot.datagrams;
                if (snapshot.echoes_first) post(down, last_snapshot.front());
                for (const Bytes& datagram : last_snapshot) {
                    if (datagram.size() > max_unreliable_payload_bytes) FAIL("A datagram is too long.");
                    post(down, datagram);
                    bytes_sent += datagram.size();
                }
            }
            for (; !down.empty() && down.begin()->first <= now; down.erase(down.begin()))
                replica.receive(down.begin()->second, now * tick_seconds, run.world.time, events);
            post(up, replica.arrivals().acknowledge(now * tick_seconds));
            for (; !up.empty() && up.begin()->first <= now; up.erase(up.begin()))
                replicator.acknowledge(up.begin()->second, now);
        }
    }

    void pause() {
        step(run.world,
             {.commands = {
                  {0, {Action::VotePause, 1}}, {1, {Action::VotePause, 1}}, {2, {Action::VotePause, 1}}}});
    }

    /// Bodies that are in view but absent, wrong or too far off, and those in the replica that should not be.
    int faults() const {
        int count = 0;
        for_each_layer([&]<class Traits>(Traits) {
            constexpr Layer layer = Traits::layer;
            const std::vector<ReplicaBody>& known = replica.bodies(layer);
            for (std::uint32_t slot = 0; slot < slot_count(run.world, layer); ++slot) {
                const ReplicaBody copy = slot < known.size() ? known[slot] : ReplicaBody{};
                Body<Traits> body;
                const bool alive = read_body(run.world, slot, body);
                bool attached = false;
                if constexpr (layer == Layer::Zones) attached = body.traits.anchor != 0;
                const bool in_view =
                    alive && (attached || is_seen_from_anywhere(*run.world.content, body.traits) ||
                              inside(body.position - run.world.players[0].position(), view_half_size));
                body.traits.generation = copy.traits.generation();
                if constexpr (layer == Layer::Enemies) body.traits.status &= ~Tumbling;
                const bool matches =
                    alive && copy.traits == packed(body.traits) &&
                    within(copy.track.position_at(run.world.time), body.position, in_view ? 11 : 25);
                count += (copy.alive ? !matches : in_view) ? 1 : 0;
            }
        });
        return count;
    }
};

} // namespace

TEST_CASE("an opening gives back its records, whatever they were before") {
    Random random{9};
    const auto changed = [&](Records records) {
        const float chance = random.between(0, 1);
        all_leaves(records, [&]<class Value>(Value& value) {
            if (!random.chance(chance * chance)) return true;
            if constexpr (std::is_same_v<Value, Vec2>)
                value = (Vec2(random.below(100000), random.below(100000)) - 50000.f) / motion_steps_per_pixel;
            else if constexpr (std::is_enum_v<Value>)
                value = static_cast<Value>(random.below(count_of<Value>));
            else
                value = static_cast<Value>(random.next() >> random.below(64));
            return true;
        });
        return records;
    };
    for (int round = 0; round < 300; ++round) {
        const Records base = changed({}), records = changed(base);
        const OpeningContext context{base, round, {}};
        REQUIRE(pack_record(read_opening(write_opening({{}, records}, context), context).records) ==
                pack_record(records));
    }
}

TEST_CASE("a client is sent the same bytes with and without AVX2") {
    Mirror fastest({.mode = Mode::Sandbox, .seed = 4, .sandbox_enemies = 5000}, 4);
    Mirror portable(fastest.run.world.setup, 4);
    portable.replicator = Replicator(built_in_content(), 1, compare_portably);
    for (int snapshot = 0; snapshot < 100; ++snapshot) {
        for (Mirror* mirror : {&fastest, &portable}) {
            mirror->weather = {.loss = 0.1f, .longest_delay = 5};
            mirror->play(ticks_per_snapshot);
        }
        REQUIRE(fastest.last_snapshot == portable.last_snapshot);
    }
    CHECK(fastest.bytes_sent > 50000);
}

TEST_CASE("after any loss, duplication and reordering the replica converges") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(1, 31)));
    INFO("seed " << seed);
    const bool sandbox = seed % 3 == 0;
    Mirror mirror({.mode = sandbox ? Mode::Sandbox : Mode::Waves,
                   .seed = seed,
                   .sandbox_enemies = seed % 9 == 0 ? 5000 : 1500},
                  4);
    World& world = mirror.run.world;
    for (Player& player : world.players) player.god = true;
    if (seed % 2 == 0) give_maxed_build(world, world.players[1]);
    world.mode->jump_stages(world, 16);

    for (int spell = 0; spell < 8; ++spell) {
        Random& random = mirror.random;
        mirror.weather.loss = random.chance(0.2f) ? 1 : random.between(0, 0.6f);
        mirror.weather.duplication = random.between(0, 0.5f);
        mirror.weather.longest_delay = static_cast<Tick>(random.below(40));
        mirror.play(20 + static_cast<Tick>(random.below(120)));
    }
    mirror.pause();
    mirror.weather = {};
    mirror.play(5 * ticks_per_second);

    REQUIRE(world.horde.crowd.count() > 20);
    CHECK(mirror.faults() == 0);
    CHECK(mirror.replica.records().players[2].motion == world.players[2].motion);
    CHECK(mirror.replica.records().run.kills == world.run.kills);
}

TEST_CASE("a crowd's tracks stay true over hundreds of flows, and after some are lost") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 3, .sandbox_enemies = 6000}, 4);
    mirror.weather = {.loss = GENERATE(0.f, 0.3f), .longest_delay = 2};
    mirror.play(20 * ticks_per_second);
    mirror.weather = {};
    mirror.play(2 * ticks_per_second - 1);
    REQUIRE(mirror.run.world.tick % ticks_per_snapshot == 0);
    CHECK(std::ranges::count(mirror.replica.bodies(Layer::Enemies), Gait::Flowing,
                             [](const ReplicaBody& body) { return body.track.gait; }) > 3000);
    CHECK(mirror.faults() == 0);
}

TEST_CASE("a late joiner has a view of 50,000 within two seconds, and keeps within the budget") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 50000}, 4);
    mirror.run.play_until(3 * ticks_per_second);
    Scene truth;
    observe(mirror.run.world, 0, truth);
    REQUIRE(truth.enemies.size() > 50000 / 3);
    mirror.play(2 * ticks_per_second);
    observe(mirror.run.world, 0, truth);
    const std::vector<ReplicaBody>& known = mirror.replica.bodies(Layer::Enemies);
    CHECK(std::ranges::count_if(truth.enemies, [&](const EnemyBody& enemy) {
              return !known.at(enemy.id % max_slots).alive;
          }) == 0);
    CHECK(static_cast<float>(mirror.bytes_sent) < 2 * (SendBudget::most_bytes_per_second + 1000));
}

TEST_CASE("where thousands are hit at once, a sample gets numbers") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 1000}, 4);
    mirror.pause();
    mirror.play(61);
    mirror.events.clear();
    World& world = mirror.run.world;
    for (Enemy& enemy : world.horde.enemies) enemy.hp = 1;
    mirror.play(3);
    const auto numbers =
        std::ranges::count_if(mirror.events, [](const Event& event) { return event.value > 0; });
    CHECK(numbers == 40);
    CHECK(std::ranges::count(mirror.events, EventType::EnemyHit, &Event::type) == numbers + 150);
}

TEST_CASE("enemies have their true sizes after content is reloaded") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 500}, 4);
    mirror.play(30);
    const auto larger = std::make_shared<Content>(*built_in_content());
    for (EnemyDef& kind : larger->enemies) kind.radius += 20;
    step(mirror.run.world, {.content = larger, .advances = false});
    mirror.weather.loss = 0.3f;
    mirror.play(240);
    mirror.pause();
    mirror.weather = {};
    mirror.play(120);
    CHECK(mirror.faults() == 0);
}

TEST_CASE("what is sent does not depend on the room that last used the picture") {
    Mirror alone({.seed = 7}, 4), sharing({.seed = 7}, 4), other({.mode = Mode::Sandbox, .seed = 2}, 4);
    for (Mirror* mirror : {&alone, &sharing}) {
        for (Player& player : mirror->run.world.players) player.god = true;
        mirror->run.world.mode->jump_stages(mirror->run.world, 14);
        mirror->weather.loss = 0.1f;
    }
    for (int snapshot = 0; snapshot < 400; ++snapshot) {
        other.play(ticks_per_snapshot);
        sharing.picture = other.picture;
        alone.play(ticks_per_snapshot);
        sharing.play(ticks_per_snapshot);
        REQUIRE(alone.last_snapshot == sharing.last_snapshot);
    }
}

TEST_CASE("what does not drift is sent once") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 5000}, 4);
    mirror.pause();
    mirror.play(3);
    CHECK(mirror.faults() > 200);
    mirror.play(120);
    CHECK(mirror.faults() == 0);
    REQUIRE(mirror.last_snapshot.size() == 1);
    CHECK(mirror.last_snapshot[0].size() < 30);
}

TEST_CASE("every datagram of a snapshot decodes alone") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 3000}, 4);
    mirror.play(2);
    REQUIRE(mirror.last_snapshot.size() > 1);
    for (const Bytes& datagram : mirror.last_snapshot) {
        Replica fresh(built_in_content(), 1);
        std::vector<Event> events;
        fresh.receive(datagram, 0, 0, events);
        CHECK(std::ranges::count(events, EventType::EnemyAppeared, &Event::type) > 0);
    }
}

TEST_CASE("every hit in view gets its number, the killing blow included") {
    Mirror mirror({.seed = 12}, 1);
    // After a loss, what is near goes first.
    mirror.weather.loss = GENERATE(0.f, 1.f);
    mirror.play(6);
    mirror.weather = {};
    mirror.run.world.players[0].kit.build.weapons = {{find_def(built_in_content()->weapons, "nova"), 1}};
    refit(mirror.run.world, mirror.run.world.players[0]);
    mirror.play(1200);
    int damage_shown = 0;
    for (const Event& event : mirror.events)
        damage_shown += event.type == EventType::EnemyHit ? event.value : 0;
    const Tally& tally = mirror.run.world.players[0].tally;
    REQUIRE(tally.kills > 1);
    CHECK(std::ranges::count(mirror.events, EventType::EnemyDied, &Event::type) ==
          mirror.run.world.run.kills);
    CHECK(damage_shown >= tally.total_damage());
}

TEST_CASE("a damaged snapshot is refused or harmless") {
    Mirror mirror({.mode = Mode::Sandbox, .seed = 2, .sandbox_enemies = 200}, 4);
    mirror.play(2);
    const Content& content = *built_in_content();
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        Bytes bytes = mirror.last_snapshot.at(0);
        const std::size_t place = 1 + mirror.random.below(round % 2 == 0 ? 60 : bytes.size() - 1);
        bytes[place] = static_cast<std::uint8_t>(mirror.random.next());
        Replica replica(built_in_content(), 1);
        std::vector<Event> events;
        try {
            replica.receive(bytes, 0, 0, events);
        } catch (const ProtocolError&) {
            ++refused;
        }
        const auto is_known = [&](const ReplicaBody& body) {
            return static_cast<std::size_t>(body.traits.as<EnemyTraits>().kind) < content.enemies.size();
        };
        REQUIRE(std::ranges::all_of(replica.bodies(Layer::Enemies), is_known));
    }
    CHECK(refused > 1000);
}
