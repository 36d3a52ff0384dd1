#include "client/audio/recording.hpp"
#include "client/render/tracing.hpp"
#include "shared/base/zip.hpp"
#include "shared/content/builds.hpp"
#include "shared/storage/profile.hpp"
#include "tests/client/hands.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/process.hpp"

#include <stb_image_write.h>

#include <complex>

using namespace throng;
using namespace throng::client;

namespace fs = std::filesystem;

namespace {

/// Five upright stripes: clear, bright, dark, white and black.
std::string striped_png() {
    constexpr std::array<std::uint8_t, 20> row{0, 0,   0,   0,   30,  30,  255, 255, 90, 60,
                                               0, 255, 250, 250, 250, 255, 9,   9,   9,  255};
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < 5; ++y) pixels.insert(pixels.end(), row.begin(), row.end());
    std::string png;
    stbi_write_png_to_func(
        [](void* out, void* bytes, int size) {
            static_cast<std::string*>(out)->append(static_cast<char*>(bytes), size);
        },
        &png, 5, 5, 4, pixels.data(), 20);
    return png;
}

/// The loudest that this pitch is in any twentieth of a second.
float loudness_at(std::span<const float> samples, std::size_t channels, double hz) {
    constexpr std::size_t stretch = sample_rate / 20;
    double loudest = 0;
    for (std::size_t start = 0; (start + stretch) * channels <= samples.size(); start += stretch) {
        std::complex<double> sum;
        for (std::size_t i = 0; i < stretch; ++i)
            sum += std::polar(1.0, 2 * std::numbers::pi * hz * static_cast<double>(i) / sample_rate) *
                   double{samples[(start + i) * channels]};
        loudest = std::max(loudest, 2 * std::abs(sum) / stretch);
    }
    return static_cast<float>(loudest);
}

bool draws_look(Hands& hands, Family family, std::string_view name) {
    const Look* look = hands.game->context().canvas.looks.find(family, name);
    return look && hands.visit().presentation &&
           std::ranges::count(hands.visit().presentation->frame.players.sprites, look->cell, &Shape::cell) >
               0;
}

} // namespace

TEST_CASE("A picture is traced into a body and three paints") {
    const Tracing picture(striped_png());
    const auto inside = [&](float x) {
        std::string marks;
        for (const float distance : picture.distances_at({x, 0})) marks += distance < 0 ? '#' : '.';
        return marks;
    };
    CHECK(inside(-8) + inside(-4) + inside(0) + inside(4) + inside(8) == "....#...##..#.#.#..#");
    CHECK(picture.distances_at({-8, 0})[0] == Approx(2).margin(0.15));
    CHECK_THROWS_WITH(Tracing(striped_png().substr(0, 50)), "It is a damaged PNG file.");
}

TEST_CASE("A recording keeps its pitch and its length at any rate") {
    const Samples samples = decode_recording(wav_of(1000, 0.5, GENERATE(8000, 44100, 96000)), 0.25f);
    CHECK(static_cast<double>(samples.size()) == Approx(sample_rate / 2.0).margin(50));
    CHECK(loudness_at(samples, 1, 1000) == Approx(0.25).margin(0.03));
    CHECK_THROWS_WITH(decode_recording(wav_of(1000, 11, 8000), 1), "A sound lasts at most 10 seconds.");
    CHECK_THROWS_AS(decode_recording(wav_of(1000, 1).substr(0, 30), 1), std::runtime_error);
}

TEST_CASE("A guest sees and hears a zipped mod that only the server has, until leaving") {
    const Scratch scratch;
    const fs::path zip = scratch.path() / "pew.zip", heard = scratch.path() / "heard.raw";
    write_file_atomically(
        zip,
        write_zip(
            {{"pew/mod.toml", "[mod]\nid = 'pew'\nname = 'Pew'\nversion = '1'"},
             {"pew/a.toml",
              "[character.sentinel]\nlook = 'stripes'\n[look.character.stripes]\npicture = 'a.png'\n"
              "[look.weapon.bolt]\nsound = 'pew'\n[sound.pew]\nfile = 'a.wav'\n[enemy.walker]\nspeed = 400"},
             {"pew/a.png", striped_png()},
             {"pew/a.wav", wav_of(7000, 0.3)}}));
    Process server({"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", scratch.path(),
                    "--content", zip, "--motd", "Mind the stripes"});
    SDL_setenv("SDL_DISKAUDIOFILE", heard.string().c_str(), 1);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    Hands hands(
        {.venue = Venue{.kind = Venue::Kind::Join, .address = {"127.0.0.1", server.listening_port()}}}, "");
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    hands.reach("lobby");
    CHECK(hands.shows("Mind the stripes"));
    hands.choose("ready");
    hands.reach("combat");
    CHECK(draws_look(hands, Family::Character, "stripes"));
    CHECK(hands.until([&] { return !hands.scene().shots.empty(); }));
    hands.wait(1.5);
    hands.game->context().leaving = true;
    hands.reach("title");
    CHECK(hands.game->context().canvas.looks.art() == built_in_art());

    hands.game.reset(); // or Windows would not let the file be read
    const std::string bytes = read_file(heard, 256 << 20);
    Samples samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
    CHECK(loudness_at(samples, 2, 7000) > 0.05);
    CHECK(loudness_at(samples, 2, 7600) < 0.02);
}

TEST_CASE("A solo game takes up a mod when it is saved, and shows a mistake until it is mended") {
    Hands hands({}, "[rules]\ncombat_seconds_first = 90\n[danger.0]\nenemy_count = 0.1\nenemy_damage = "
                    "0\n[enemy.walker]\nxp = 0");
    hands.start_solo();
    const fs::path file = hands.data.path() / "mod/saved.toml";
    write_file_atomically(file, "[look.character.sentinel]\ndraw = 'circle 0 0'");
    CHECK(hands.until([&] { return hands.shows("mod/saved.toml:2: Cannot draw 'circle 0 0'."); }));
    CHECK(hands.game->context().shows_world);
    write_file_atomically(
        file, "[character.sentinel]\nlook = 'ball'\n[look.character.ball]\ndraw = 'circle 0 0 9'");
    CHECK(hands.until([&] { return draws_look(hands, Family::Character, "ball"); }));
    CHECK_FALSE(hands.shows("saved.toml"));
}

TEST_CASE(
    "Mods are added, turned on and dropped in, and their upgrades and challenges are on their screens") {
    Hands hands({}, "");
    Context& context = hands.game->context();
    hands.select("mods");
    hands.reach("mods");
    hands.select("examples");
    hands.frame();
    for (const char* row : {"mod night_owl", "mod the_fen"}) hands.select(row);
    CHECK(context.mods.content()->mods().size() == 2);

    const Scratch downloads;
    for (const char* version : {"1", "2"}) {
        const fs::path zip = downloads.path() / fmt::format("Dear ({}).ZIP", version);
        write_file_atomically(
            zip,
            write_zip(
                {{"mod.toml",
                  fmt::format(
                      "[mod]\nid = 'dear'\nname = 'Dear'\nversion = '{}'\n[weapon.night_quills]\nprice = 99",
                      version)}}));
        hands.game->take_dropped(zip);
        hands.wait(0.2);
    }
    CHECK(context.settings.mods == std::vector<std::string>{"night_owl", "the_fen", "dear.zip"});
    CHECK(hands.shows("Dear 2"));
    CHECK(hands.shows("night_owl/owl.toml:"));
    hands.press(Hands::Back);
    hands.reach("title");

    hands.select("upgrades");
    hands.reach("upgrades");
    for (int row = 0; row < 8; ++row) hands.press(Hands::Down);
    CHECK(hands.until([&] { return hands.shows("Keen Eyes"); }));
    hands.press(Hands::Back);
    hands.reach("title");
    CHECK(find_def(context.profile->content().challenges, "long_night") != no_def);

    hands.select("solo");
    hands.reach("set-up");
    hands.select("mods");
    hands.reach("room mods");
    hands.select("mod the_fen");
    CHECK(hands.until([&] {
        const auto lock = hands.visit().lock();
        return hands.visit().content().mods().size() == 2;
    }));
}

TEST_CASE("Installing never takes other mods with it, and one that is off and broken stops nothing") {
    const Scratch home;
    const auto manifest = [](const char* id) {
        return fmt::format("[mod]\nid = '{0}'\nname = '{0}'\nversion = '1'", id);
    };
    const std::string pack = write_zip({{"a/mod.toml", manifest("a")}, {"b/mod.toml", manifest("b")}});
    write_file_atomically(home.path() / "mods/pack.zip", pack);
    write_file_atomically(home.path() / "mods/twice.zip",
                          write_zip({{"old/mod.toml", manifest("c")}, {"new/mod.toml", manifest("c")}}));
    write_file_atomically(home.path() / "b.zip", write_zip({{"mod.toml", manifest("b")}}));
    const Options options{.data_dir = home.path()};
    Settings settings;
    ModShelf shelf(options, settings);
    CHECK_THROWS_WITH(shelf.install(home.path() / "b.zip"),
                      "pack.zip holds this mod and others; remove that first.");
    CHECK(read_file(home.path() / "mods/pack.zip", max_content_bytes) == pack);
    CHECK(shelf.places(false) == std::vector{home.path() / "mods/pack.zip"});
}
