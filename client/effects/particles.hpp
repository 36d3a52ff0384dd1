#pragma once

#include "client/render/shapes.hpp"
#include "shared/math/random.hpp"

namespace throng::client {

/// Something brief whose whole life follows from its age.
struct Particle {
    enum Kind : std::uint8_t {
        Spark,      ///< a streak that slows and thins
        Mote,       ///< a sprite that drifts, spins and shrinks
        Ring,       ///< grows and thins
        Collapse,   ///< a ring that turns from white to its colour as it shrinks
        Flash,      ///< a disc that shrinks
        Glow,       ///< a soft light that flares and fades
        Flare,      ///< a sprite that grows as it rises, and cools from white
        Afterimage, ///< a sprite that fades where it stands
        Stain,      ///< the same, on the floor
        Circle,     ///< this and the rest show attacks
        Rectangle,
        Sweep,
        Beam,
        Cross,
        Lightning,
    };
    Kind kind = Spark;
    Vec2 position{};
    Colour colour;
    float size = 0;
    float life = 0.3f;
    Vec2 travel{}; ///< over its whole life
    float angle = 0;
    float length = 0; ///< as the attack's; a sweep's whole angle; a mote's spin
    Cell cell = 0;
    float age = 0;

    Particle& scaled(float factor) {
        size *= factor;
        return *this;
    }
    Particle& turned(float radians, float reach = 0) {
        angle = radians;
        length = reach;
        return *this;
    }
    Particle& delayed(float seconds) {
        age = -seconds;
        return *this;
    }
};

/// All of a particle that does not depend on the occasion. A size of 1 is for scaling.
struct ParticleStyle {
    Particle::Kind kind;
    float size;
    float life;
    Vec2 travel{};
    float spin = 0;

    Particle at(Vec2 position, Colour colour, Cell cell = 0) const {
        return {kind, position, colour, size, life, travel, 0, spin, cell};
    }
};

struct SparkStyle {
    int count;
    float cone; ///< radians
    float reach = 46;
};

/// How much of the screen filled attacks have covered in this frame. Past the budget they thin to outlines.
struct Coverage {
    float area = 0;
    float budget = 0;

    /// The opacity left for the inside of a shape this large.
    float claim(Vec2 half) {
        area += 4 * half.x * half.y;
        return saturated(2 - 2 * area / budget);
    }
    bool exhausted() const { return area > 4 * budget; }
};

class Particles {
public:
    /// Debris stops being added as `budget` nears, and attacks somewhat past it.
    std::size_t budget = 1600;
    bool flashing = true;
    float opacity = 1; ///< of all but the stains

    void add(const Particle& particle);
    void sparks(const SparkStyle& style, Vec2 from, float angle, Colour colour);

    /// For debris: certain while the screen is calm, and ever less likely as it fills.
    bool has_room();

    void advance(float seconds);
    void draw(WorldFrame& frame, Coverage& coverage) const;
    const std::vector<Particle>& live() const { return live_; }

    Random random{1};

private:
    std::vector<Particle> live_;
    std::vector<Particle> stains_;
};

} // namespace throng::client
