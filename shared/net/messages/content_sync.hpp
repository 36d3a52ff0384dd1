#pragma once

#include "shared/content/mods/mod.hpp"

// A room offers its content in parts, one for each mod. A client asks for those that it lacks, a piece at a
// time, and reads nothing that came after the offer until it has them all.
namespace throng {

inline constexpr std::size_t content_piece_bytes = 64 << 10;
inline constexpr std::size_t max_pieces_unanswered = 4;

struct OfferedPart {
    ContentHash hash{};
    std::uint32_t bytes = 0;
    std::string name; ///< the mod's, to show while it comes
    THRONG_FIELDS(hash, bytes, name)
};

struct ContentOffer {
    std::vector<OfferedPart> parts;
    THRONG_FIELDS(parts)
};

struct AskPiece {
    ContentHash hash{};
    std::uint32_t offset = 0;
    THRONG_FIELDS(hash, offset)
};

struct ContentPiece {
    std::string gzipped;
    THRONG_FIELDS(gzipped)
};

/// Once for each offer.
struct HasContent {};

struct OfferedMod {
    Manifest manifest;
    bool is_fixed = false; ///< no room can do without it
    THRONG_FIELDS(manifest, is_fixed)
    bool operator==(const OfferedMod&) const = default;
};

/// Those that a room can choose from, in the order of loading.
struct ModList {
    std::vector<OfferedMod> mods;
    THRONG_FIELDS(mods)
    bool operator==(const ModList&) const = default;
};

/// The leader's.
struct ChooseMods {
    std::vector<std::string> ids;
    THRONG_FIELDS(ids)
};

} // namespace throng
