#include "client/connection/content_fetcher.hpp"
#include "client/connection/pilot.hpp"
#include "client/connection/run_client.hpp"
#include "shared/base/gzip.hpp"
#include "shared/base/zip.hpp"
#include "shared/content/art/drawing.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/packing.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/text/bestiary.hpp"
#include "shared/text/describe.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/fake_server.hpp"
#include "tests/support/mods.hpp"

// What a hostile server can send to a client, or a stranger can pass off as a mod.
namespace throng::fuzz {
namespace {

constexpr std::array modes{Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox};
constexpr Seconds packet_seconds = 0.05;

std::vector<Bytes> visits(bool snapshots_only) {
    std::vector<Bytes> seeds;
    for (const Mode mode : modes) {
        Bytes& seed = seeds.emplace_back(1, static_cast<std::uint8_t>(mode));
        for (const OutgoingPacket& packet : record_visit(mode, 4, 9))
            if (!snapshots_only || packet.channel == Channel::Unreliable)
                append_packet(seed, packet.channel, packet.bytes);
    }
    return seeds;
}

void take_snapshots(ByteView input) try {
    if (input.empty()) return;
    RunClient client(built_in_content(), {1, 1, {.mode = modes[input[0] % modes.size()], .seed = 1}}, {0});
    Autopilot autopilot;
    SessionStats stats;
    Scene scene;
    std::vector<Event> events;
    Seconds now = 0;
    for_each_packet(input, [&](Channel, ByteView packet) {
        client.receive(packet, now += packet_seconds, stats, events);
        if (!client.started()) return;
        client.fill(scene, 0);
        const Controls controls = autopilot.steer(*built_in_content(), scene, {});
        client.update(now, {&controls, 1}, events);
    });
} catch (const ProtocolError& error) {
    expect(*error.what() != 0, "a refusal names its cause");
}

void visit(ByteView input) {
    static const Identity identity = fixed_identity('3');
    static Seconds now = 0;
    static FakeServer server;
    const auto pass_time = [] { set_transport_clock(now += packet_seconds); };
    while (server.poll(now)) pass_time();
    Session client({.server = server.address(), .reconnect_seconds = 0}, identity, now);
    while (!server.poll(now)) {
        pass_time();
        client.update(now, {});
        expect(client.state() != SessionState::Failed, "the client gets in");
    }
    Pilot pilot;
    for_each_packet(input, [&](Channel channel, ByteView packet) {
        pass_time();
        server.poll(now);
        server.send(channel, packet);
        client.update(now, pilot.drive(client, now));
    });
    if (client.state() == SessionState::Lobby) client.invitation();
}

/// Loading all of the built-in content for each input would leave no time to fuzz.
std::vector<ContentFile> least_content() {
    std::vector<ContentFile> files{{"least.toml", R"(
        weapon = { bolt = { name = "B", price = 1, ability = [{ cooldown = 1, damage = 1 }] } }
        character = { plain = { name = "P", weapon = "bolt" } }
        enemy = { walker = { name = "W", hp = 1, speed = 1 }, chaff = { name = "C", hp = 1, speed = 1 } }
        ability = { ram = { damage = 1 } }
        bastion = { base = "base", block = "block", ram = "ram", train = ["block"] }
        [fixture]
        chest = { name = "C", role = "chest" }
        base = { name = "B", role = "base", hp = 1, price = 1 }
        block = { name = "B", role = "car", price = 1 }
        [map]
        one = { name = "W", width = 3000, height = 3000 }
        two = { name = "H", width = 3000, height = 3000, mode = "horde" }
        three = { name = "B", mode = "bastion" })"}};
    for (const ContentFile& file : built_in_content()->files)
        if (file.name.ends_with("rules.toml") || file.name.ends_with("classes.toml") ||
            file.name.ends_with("tags.toml") || file.name.ends_with("upgrades.toml"))
            files.push_back(file);
    files.push_back({"sandbox.toml", "sandbox = { weapons = [], enemies = ['walker'] }"});
    for (const DefIndex added : built_in_content()->dangers.back().adds)
        files.back().text +=
            "\nenemy." + built_in_content()->enemies[added].id + " = { name = 'A', hp = 1, speed = 1 }";
    return load_content(files)->files;
}

int depth_of(const toml::node& node) {
    int deepest = 0;
    if (const toml::table* table = node.as_table())
        for (const auto& [key, child] : *table) deepest = std::max(deepest, depth_of(child));
    if (const toml::array* list = node.as_array())
        for (const toml::node& child : *list) deepest = std::max(deepest, depth_of(child));
    return deepest + 1;
}

/// A header and the keys under it are counted apart, and each part of a header may be a list of tables.
void check_nesting(ByteView input) try {
    expect(depth_of(parse_toml(text_of(input))) <= 4 * deepest_toml, "TOML that is read is shallow");
} catch (const TomlError& error) {
    expect(*error.what() != 0, "a refusal names its cause");
}

void take_content(ByteView input) try {
    check_nesting(input);
    static const std::vector<ContentFile> base = least_content();
    std::vector<ContentFile> files = base;
    files.push_back({"received.toml", std::string(text_of(input))});
    const SharedContent loaded = load_content(std::move(files));
    const Content& tables = *loaded;
    // Only what the input may have touched, since describing it all would take longer than loading it.
    const auto each_named = [&](const auto& table, auto use) {
        for (const auto& def : table)
            if (text_of(input).find(def.id) != std::string_view::npos) use(def);
    };
    const auto describe = [&](const auto& def) {
        describe_perk(tables, def.perk);
        describe_level_gain(tables, def.perk, max_weapon_level);
    };
    each_named(tables.weapons, describe);
    each_named(tables.items, describe);
    each_named(tables.upgrades, describe);
    each_named(tables.permanents, describe);
    each_named(tables.characters, [&](const CharacterDef& def) { describe_character(tables, def); });
    each_named(tables.modifiers, [&](const DifficultyDef& def) { describe_difficulty(tables, def); });
    each_named(tables.fixtures, [&](const FixtureDef& def) { describe_fixture(tables, def); });
    each_named(tables.enemies, [&](const EnemyDef& def) { describe_enemy(tables, def); });
    each_named(tables.elites, [&](const EliteDef& def) { describe_elite(tables, def); });
    each_named(tables.maps, [&](const MapDef& def) {
        make_arena(tables, find_def(tables.maps, def.id), Random{1}).confined({}, player_body_radius);
    });
    entitlements_of(tables, {}, {});
} catch (const ContentError& error) {
    expect(!error.problems.empty(), "refused content has a problem");
}

/// The built-in maps need more than one piece each.
constexpr std::string_view drawn_map = R"(
    [terrain]
    wall = { name = "W", mark = "#", solid = true, radius = 30, chance = 0.8, abuts = true }
    pit = { name = "P", mark = "X", deep = true, joins = false, jitter = 20 }
    belt = { name = "B", mark = ">", drift = 90, angle = 45, effect = { damage = 1, interval = 1 } }
    gate = { name = "G", mark = "=", gate = true, seconds = 2 }
    [map.drawn]
    name = "D"
    tile = 400
    terrain = ["wall", "pit", "belt", "gate"]
    roster = { walker = 3 }
    plan = '''
    .##==##.X
    .#....>>.
    X........
    .........
    .........
    ..#.#..>.
    ...#.....'''
)";

/// The built-in files, cut at blank lines into pieces of a few definitions.
std::vector<Bytes> content_seeds() {
    constexpr std::size_t piece_bytes = 300;
    std::vector<Bytes> seeds{copy_of(least_content().front().text),
                             copy_of(deep_toml(900, 120)),
                             copy_of(deep_toml(4, 4)),
                             copy_of(drawn_map),
                             copy_of("[remove]\nenemy = ['chaff']\nclass = 'all'"),
                             copy_of("a = '''[.''''' # [\nb = \"\"\"\\\"\"\"{\"\"\"\r" + deep_toml(3, 3))};
    for (const ContentFile& file : built_in_content()->files)
        for (std::size_t start = 0, end = 0; start < file.text.size(); start = end) {
            end = start + piece_bytes;
            do end = file.text.find("\n\n[", end + 1);
            while (end != std::string::npos && file.text[end + 3] == '[');
            seeds.push_back(copy_of(file.text.substr(start, end - start)));
        }
    return seeds;
}

std::vector<Bytes> zip_seeds() {
    std::map<std::string, std::string> files = example_mods();
    std::vector<Bytes> seeds{copy_of(write_zip(files)), copy_of(write_zip({{"a.toml", "format = 1"}})),
                             copy_of(files.at("night_owl/mod.toml") + "needs = { a = '1.2' }")};
    return seeds;
}

/// The input is a zip, and then a manifest in one.
void take_zip(ByteView input) {
    for (const std::string& bytes :
         {std::string(text_of(input)), write_zip({{"mod.toml", std::string(text_of(input))}})})
        try {
            const std::vector<Mod> mods = read_mods(open_zip("a.zip", bytes));
            expect(in_loading_order(mods, ids_of(mods)).size() == mods.size(),
                   "every mod has a place in the order");
        } catch (const UsageError& error) {
            expect(*error.what() != 0, "a refusal names its cause");
        }
}

std::vector<Bytes> art_seeds() {
    std::vector<Bytes> seeds{copy_of("circle 0 0 4; both shade box 1 2 3 4 1 30; around 3 cut star 0 0 5 9 "
                                     "4; use a 1 1 .5 90; poly 1 0 0 1 1 2 0")};
    for (const auto& [name, bytes] : example_mods())
        if (!name.ends_with("mod.toml")) seeds.push_back(copy_of(bytes.substr(0, 2500)));
    return seeds;
}

/// The input is a drawing, then a file of looks and sounds, and then a picture or a recording.
void take_art(ByteView input) {
    try {
        parse_silhouette(text_of(input).substr(0, 200), [&](std::string_view name) {
            return name == "a" ? "circle 0 0 1" : text_of(input).substr(0, 200);
        });
    } catch (const std::runtime_error& error) {
        expect(*error.what() != 0, "a refusal names its cause");
    }
    take_content(input);
    static const std::vector<ContentFile> base = least_content();
    std::vector<ContentFile> files = base;
    files.insert(files.end(), {{"a.toml", "sound.zap.file = 'a.wav'\nlook.shot.bolt.picture = 'a.png'"},
                               {"a.wav", to_base64(text_of(input))},
                               {"a.png", to_base64(text_of(input))}});
    try {
        if (text_of(input).starts_with("RIFF") || text_of(input).starts_with("\x89PNG"))
            load_content(std::move(files));
    } catch (const ContentError& error) {
        expect(!error.problems.empty(), "refused content has a problem");
    }
}

/// The input is a part as it is cached, and then the messages of a server that offers it.
void take_pieces(ByteView input) try {
    split_files(text_of(input), {});
    ContentFetcher fetcher(std::make_shared<ContentCache>(),
                           {[](const ClientMessage&) {}, [](const SharedContent&) {}, [](ServerMessage&) {}});
    for_each_packet(input, [&](Channel, ByteView packet) {
        fetcher.receive(packet, 0);
        if (const std::optional<Download> download = fetcher.download())
            expect(download->arrived < download->bytes, "a download that goes on is not whole");
    });
} catch (const ProtocolError& error) {
    expect(*error.what() != 0, "a refusal names its cause");
} catch (const ContentError& error) {
    expect(!error.problems.empty(), "refused content has a problem");
}

std::vector<Bytes> piece_seeds() {
    const std::vector<ContentFile> files = least_content();
    const OfferedPart part{hash_files(files), static_cast<std::uint32_t>(joined_size(files)), "A"};
    Bytes seed;
    for (const ServerMessage& message :
         std::vector<ServerMessage>{ContentOffer{{part}}, Notice{}, ContentOffer{{part, part}},
                                    ContentPiece{gzip(join_files(files))}})
        append_packet(seed, Channel::Reliable, encode(message));
    return {seed, copy_of(join_files(std::span(files).first(1)))};
}

} // namespace

const Target mod_zip{"mod_zip", take_zip, zip_seeds};
const Target art{"art", take_art, art_seeds, true};
const Target content_pieces{"content_pieces", take_pieces, piece_seeds};
const Target snapshots{"snapshots", take_snapshots, [] { return visits(true); }};
const Target session{"session", visit, [] { return visits(false); }};
const Target content{"content", take_content, content_seeds, true};

} // namespace throng::fuzz
