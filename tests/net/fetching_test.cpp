#include "client/connection/content_fetcher.hpp"
#include "shared/base/gzip.hpp"
#include "shared/content/load.hpp"
#include "shared/content/mods/packing.hpp"
#include "shared/platform/files.hpp"
#include "tests/net/company.hpp"

using namespace throng;

TEST_CASE("content that is not what was offered, or is too large or invalid, is refused") {
    const Scratch home;
    std::vector<ClientMessage> sent;
    int passed_on = 0;
    ContentFetcher fetcher(std::make_shared<ContentCache>(home.path()),
                           {[&](const ClientMessage& message) { sent.push_back(message); },
                            [](const SharedContent&) {}, [&](ServerMessage&) { ++passed_on; }});
    const auto hear = [&](const ServerMessage& message) { fetcher.receive(encode(message), 0); };
    const ContentPart& own = built_in_content()->parts.front();
    const auto offer = [&](const std::string& text) {
        const std::vector<ContentFile> files{{"../../x.toml", text}};
        hear(ContentOffer{{{own.hash, static_cast<std::uint32_t>(own.bytes)},
                           {hash_files(files), static_cast<std::uint32_t>(joined_size(files))}}});
        hear(Notice{});
        CHECK(sent.size() == 1);
        CHECK(passed_on == 0);
        return join_files(files);
    };
    SECTION("as offered") {
        hear(ContentPiece{gzip(offer("format = 1"))});
        CHECK(passed_on == 1);
        CHECK(std::holds_alternative<HasContent>(sent.back()));
        CHECK_THROWS_WITH(hear(ContentPiece{}), "content that nobody asked for");
    }
    SECTION("other bytes") {
        CHECK_THROWS_WITH(hear(ContentPiece{gzip(offer("format = 1").replace(0, 1, "x"))}),
                          "other content than it had offered");
        CHECK(std::filesystem::is_empty(home.path()));
    }
    SECTION("more bytes") {
        CHECK_THROWS_WITH(hear(ContentPiece{gzip(offer("format = 1") + std::string(1 << 20, 0))}),
                          "damaged content");
    }
    SECTION("a mistake") {
        CHECK_THROWS_AS(hear(ContentPiece{gzip(offer("[weapon.bolt]\nprice = 0"))}), ContentError);
    }
    SECTION("too often") {
        const ContentOffer again{{{own.hash, static_cast<std::uint32_t>(own.bytes)}}};
        for (int i = 0; i < 24; ++i) hear(again);
        CHECK_THROWS_WITH(hear(again), "new content too often");
    }
    SECTION("a known part under a false size") {
        hear(ContentOffer{{{own.hash, 1}, {own.hash, 1}}});
        CHECK(fetcher.download().value().bytes == 2);
    }
    SECTION("too large") {
        CHECK_THROWS_WITH(hear(ContentOffer{{{{1}, max_content_bytes}, {{2}, 1}}}), content_limits());
    }
}

TEST_CASE("the cache keeps to its limit of files, and removes nothing else") {
    const Scratch home;
    const ContentCache cache(home.path());
    write_file_atomically(home.path() / "cache/notes.txt", "mine");
    for (int i = 0; i < 260; ++i)
        cache.store({static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8)}, "x");
    CHECK(std::distance(std::filesystem::directory_iterator(home.path() / "cache"), {}) == 257);
    CHECK(std::filesystem::exists(home.path() / "cache/notes.txt"));
}
