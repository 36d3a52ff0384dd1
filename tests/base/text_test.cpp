#include "shared/base/gzip.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace throng;

TEST_CASE("players' text is cut on character boundaries and stays on one line") {
    CHECK(clean_text("  Привет мир ", 6) == "Привет");
    CHECK(clean_text("日本語", 2) == "日本");
    CHECK(clean_text("a\nb\r\x1b[2J\u2028c", 20) == "ab[2Jc");
    CHECK(clean_text("cafe\u0301s", 4) == "caf");
    CHECK(clean_text("cafe\u0301s", 5) == "cafe\u0301");
    CHECK(clean_text("🇫🇮🇯🇵", 3) == "🇫🇮");
    CHECK(clean_text("a\xff\xc3", 20) == "a");
}

TEST_CASE("files are replaced whole, and refused past their limit") {
    const Scratch scratch;
    const auto path = scratch.path() / "dossier à part" / "file";
    write_file_atomically(path, "first");
    write_file_atomically(path, "second");
    CHECK(read_file(path, 6) == "second");
    CHECK_THROWS_WITH(read_file(path, 5), "Cannot read " + path.string() + ": it is larger than 5 bytes.");
    CHECK_THROWS(write_file_atomically(path / "under a file", "x"));
}

TEST_CASE("a gzip member is taken up to the limit, and not a byte over") {
    const std::string text(1000, 'a'), packed = gzip(text);
    const auto taken = [&](std::size_t max_bytes) {
        std::string_view rest = packed;
        return take_gzip_member(rest, max_bytes);
    };
    CHECK(taken(1000) == text);
    CHECK_FALSE(taken(999));
}
