#pragma once

#include "shared/content/load.hpp"
#include "shared/math/random.hpp"
#include "shared/platform/files.hpp"

#include <numbers>

namespace throng {

/// The built-in content with one more file, "mod.toml", on top.
inline SharedContent with_mod(const std::string& text) {
    std::vector<ContentFile> files = built_in_content()->files;
    files.push_back({"mod.toml", text});
    return load_content(std::move(files));
}

/// A mod of that id in a folder of the same name, which is returned. `more` goes into its manifest.
inline std::filesystem::path write_named_mod(const std::filesystem::path& parent, const std::string& id,
                                             std::string_view text, const std::string& more = "") {
    write_file_atomically(parent / id / "mod.toml",
                          "[mod]\nid = '" + id + "'\nname = 'Mod " + id + "'\nversion = '1.2'\n" + more);
    write_file_atomically(parent / id / "a.toml", text);
    return parent / id;
}

inline std::filesystem::path example_mod(const char* id) {
    return std::filesystem::path(THRONG_SOURCE_DIR "/assets/mods") / id;
}

/// In 16-bit mono. With 0 Hz it is noise, which does not compress.
inline std::string wav_of(double hz, double seconds, std::uint32_t rate = 22050) {
    const auto count = static_cast<std::uint32_t>(seconds * rate);
    std::string bytes;
    const auto put = [&](std::string_view mark, std::initializer_list<std::uint32_t> numbers, int size = 4) {
        bytes += mark;
        for (const std::uint32_t number : numbers)
            for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
    };
    put("RIFF", {36 + 2 * count});
    put("WAVEfmt ", {16, 0x10001, rate, 2 * rate, 0x100002});
    put("data", {2 * count});
    Random noise{count};
    for (std::uint32_t i = 0; i < count; ++i)
        put("",
            {static_cast<std::uint32_t>(static_cast<int>(
                20000 * (hz > 0 ? std::sin(2 * std::numbers::pi * hz * i / rate) : noise.between(-1, 1))))},
            2);
    return bytes;
}

/// The first TOML example of the modding page that starts so.
inline std::string documented_mod(const std::string& opening = "") {
    const std::string page = read_file(THRONG_SOURCE_DIR "/docs/modding.md", max_content_bytes);
    const std::size_t start = page.find('\n', page.find("```toml\n" + opening)) + 1;
    if (start == 0) throw std::runtime_error("The modding page has no example that starts with " + opening);
    return page.substr(start, page.find("```", start) - start);
}

/// Dotted keys within nested values, which pass toml++'s own limit and any on the length of a line.
inline std::string deep_toml(int key_parts, int nestings) {
    std::string key = "a", text;
    for (int part = 1; part < key_parts; ++part) key += ".a";
    for (int level = 0; level < nestings; ++level) text += "{ " + key + " = [\n";
    for (int level = 0; level < nestings; ++level) text += "] }\n";
    return key + " = [\n" + text + "]";
}

} // namespace throng
