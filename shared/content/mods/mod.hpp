#pragma once

#include "shared/base/fields.hpp"
#include "shared/base/translation.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace throng {

inline constexpr std::size_t max_mods = 64;
inline constexpr std::size_t max_id_bytes = 40, max_mod_name_bytes = 60, max_about_bytes = 240;

/// TOML, or a picture, a recording or a catalogue in base64. A mod's files begin with its manifest.
struct ContentFile {
    std::string name;
    std::string text;
    THRONG_FIELDS(name, text)
};

/// BLAKE2b, so that no server can pass its files off as another's.
using ContentHash = std::array<std::uint8_t, 32>;

struct Need {
    std::string id;
    std::string least_version; ///< empty takes any
    THRONG_FIELDS(id, least_version)
    bool operator==(const Need&) const = default;
};

struct Manifest {
    std::string id;
    std::string name;
    std::string version; ///< empty for a folder that has no manifest of its own
    std::string about;
    std::vector<Need> needs;
    THRONG_FIELDS(id, name, version, about, needs)
    bool operator==(const Manifest&) const = default;

    /// "Night Owl 1.2".
    std::string label() const { return version.empty() ? name : name + " " + version; }
    std::string tr_label() const { return Manifest{.name = tr_content(name), .version = version}.label(); }
};

struct Mod {
    Manifest manifest;
    std::vector<ContentFile> files;
};

} // namespace throng
