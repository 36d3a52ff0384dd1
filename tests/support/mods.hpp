#pragma once

#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"

namespace throng {

/// The built-in content with one more file, "mod.toml", on top.
inline SharedContent with_mod(const std::string& text) {
    std::vector<ContentFile> files = built_in_content()->files;
    files.push_back({"mod.toml", text});
    return load_content(std::move(files));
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
