#pragma once

#include "shared/net/messages/bit_coder.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/net/snapshot/opening.hpp"
#include "shared/net/snapshot/packed_traits.hpp"
#include "shared/net/snapshot/track.hpp"

// A snapshot is one or more datagrams that each decode alone. After its header a datagram may have an opening
// and a flow, and then has sections. A section lists the bodies of one layer that one thing is said of, in
// order of slot, or of place.
namespace throng {

inline constexpr Tick ticks_per_snapshot = 3;

struct Header {
    std::uint8_t epoch = 0;
    Sequence sequence = 0;
    Sequence base = 0; ///< the opening is coded against the newest that the client received up to this one
    Tick tick = 0;
    Tick time = 0;
    Vec2 origin{}; ///< near the middle of the view; see `origin_near`
};

Vec2 origin_near(Vec2 eye);

/// What a section says of its bodies.
enum class Topic : std::uint8_t {
    Wound, ///< a hit, with its figures
    Graze, ///< a hit
    Left,  ///< out of view
    Died,
    Status,     ///< of an enemy
    Correction, ///< a track, as it differs from the one that the client has
    Motion,     ///< a track, from the origin
    Whole,      ///< that, and the traits
    Successor,  ///< the same, of a new body; the slot's last one has died
    Count
};

inline bool is_hit(Topic topic) {
    return topic <= Topic::Graze;
}

inline bool has_track(Topic topic) {
    return topic >= Topic::Correction;
}

inline bool has_traits(Topic topic) {
    return topic >= Topic::Whole;
}

struct Section {
    Layer layer = Layer::Enemies;
    Topic topic = Topic::Wound;
    Grade grade = Grade::Exact; ///< of its tracks
    bool operator==(const Section&) const = default;
};

/// What has been done to an enemy since the last snapshot.
struct Wound {
    static constexpr int health_steps = 15;

    std::int32_t damage = 0;
    std::uint8_t health = 0; ///< what is left, in `health_steps`
    Seat hitter = 0;         ///< the last
    bool critical = false;
    bool operator==(const Wound&) const = default;
};

/// An enemy's radius is sent as it differs from this. The kind and the affix must exist.
std::int32_t usual_radius(const Content& content, const EnemyTraits& enemy);

/// A section's topic tells which members count.
struct Entry {
    std::uint32_t slot = 0;
    Steps steps;
    Wound wound;
    std::int32_t status = 0;
    PackedTraits traits; ///< but for the generation, which each end counts for itself
    bool operator==(const Entry&) const = default;
};

class DatagramWriter {
public:
    /// The opening, as `write_opening` gives it, may be empty.
    DatagramWriter(const Header& header, ByteView opening);
    ~DatagramWriter();

    /// Before any section. False if it might not fit, which it does in a datagram with no opening.
    bool add_flow(const Flow& flow);

    /// For `count` entries, over this many slots. Only a datagram's last section may stop short of its count.
    void begin_section(const Section& section, std::uint32_t count, std::uint32_t slots);
    /// The same for entries in any order, from slots below this. Each track is told from the one before.
    void begin_section_by_place(const Section& section, std::uint32_t count, std::uint32_t slots);
    void add(const Entry& entry);

    /// False when such an entry might not fit, with the start of its section.
    bool has_room(Topic topic) const;
    std::size_t size() const;
    Bytes finish();

private:
    BitWriter::Buffer buffer_;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Reads one datagram. Bad bytes throw a ProtocolError.
class DatagramReader {
public:
    explicit DatagramReader(ByteView bytes);
    ~DatagramReader();

    const Header& header() const;
    /// Each is empty if the datagram has none.
    ByteView opening() const;
    const Flow& flow() const;

    /// False at the end.
    bool next(Entry& entry);
    /// That of the last entry.
    const Section& section() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
