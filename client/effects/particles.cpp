#include "client/effects/particles.hpp"

#include "client/effects/easing.hpp"

namespace throng::client {
namespace {

constexpr float white_seconds = 0.09f;

/// An attack expands in white, pops, takes its colour and blinks out.
struct AttackPose {
    float scale;
    Colour colour;
    float fill;

    AttackPose(const Particle& p, bool flashing) {
        const float share = p.age / p.life;
        const bool white = p.age < white_seconds;
        scale = white ? 0.25f + 0.75f * ease_out(p.age / white_seconds)
                      : 1 + 0.07f * spring(p.age - white_seconds, 5, 14);
        colour = white && flashing ? Colour{paper.r, paper.g, paper.b, p.colour.a} : p.colour;
        fill = white && flashing ? 0.26f : 0.2f * (1 - share * share);
        if (share < 0.66f) return;
        const bool dark = static_cast<int>(p.age * 26) % 2 == 1;
        colour = faded(colour, flashing ? (dark ? 0.25f : 0.85f) : 3 * (1 - share));
    }
};

void draw_area(const Particle& p, const AttackPose& pose, Batch& batch, Coverage& coverage) {
    const Vec2 half =
        (p.kind == Particle::Rectangle ? Vec2(p.length / 2, p.size) : Vec2(p.size)) * pose.scale;
    const float fill = pose.fill * coverage.claim(half);
    if (p.kind == Particle::Rectangle) {
        batch.box(p.position, half, 6, pose.colour, unit_at(p.angle))
            .outlined(5, fill)
            .trimmed(Trim::Brackets, 0.42f * std::min(half.x, half.y));
    } else if (p.kind == Particle::Sweep) {
        const float swing = 0.35f * (ease_out(p.age / p.life) - 0.8f);
        batch.disc(p.position, half.x, pose.colour, unit_at(p.angle + swing))
            .outlined(mix(half.x * 0.16f, 2, ease_out(p.age / p.life)), fill)
            .trimmed(Trim::Sector, p.length / 2);
    } else {
        const Vec2 spin = unit_at(p.angle + 4.5f * ease_out(p.age / p.life));
        batch.disc(p.position, half.x, pose.colour, spin)
            .outlined(5, p.length > 0 ? 0 : fill)
            .trimmed(Trim::FourArcs);
        if (p.length > 0 && fill > 0) batch.ring(p.position, half.x, p.length, faded(pose.colour, fill));
    }
}

void draw_lightning(const Particle& p, Colour colour, Batch& batch) {
    const Vec2 along = unit_at(p.angle);
    const int joints = std::clamp(static_cast<int>(p.length / 34), 2, 8);
    const float width = p.size * (1 - 0.7f * p.age / p.life);
    Random jitter{static_cast<std::uint64_t>(p.length * 977) + static_cast<std::uint64_t>(p.age * 18)};
    Vec2 from = p.position;
    for (int joint = 1; joint <= joints; ++joint) {
        const float aside = joint < joints ? jitter.between(-13, 13) : 0;
        const Vec2 to = p.position + along * (p.length * joint / joints) + perpendicular(along) * aside;
        batch.stroke(from, to, width, colour);
        from = to;
    }
}

void draw_attack(const Particle& p, bool flashing, Batch& batch, Coverage& coverage) {
    const AttackPose pose(p, flashing);
    const float left = 1 - p.age / p.life;
    const Colour core = faded(bright, pose.colour.a / 255.f);
    switch (p.kind) {
    case Particle::Beam: {
        const Vec2 along = unit_at(p.angle);
        const Vec2 middle = p.position + along * (p.length / 2);
        const float width = p.size * pose.scale * std::sqrt(left);
        batch.box(middle, {p.length / 2, width}, width, pose.colour, along).outlined(3, 0.55f);
        batch.box(middle, {p.length / 2, width * 0.35f * left}, width, core, along);
        break;
    }
    case Particle::Cross:
        for (const float turn : {pi / 4, -pi / 4}) {
            const Vec2 half{p.size * pose.scale, 1.5f + 6 * left};
            batch.box(p.position, half, half.y, pose.colour, unit_at(turn));
            batch.box(p.position, half * Vec2(0.7f, 0.35f), half.y, core, unit_at(turn));
        }
        break;
    case Particle::Lightning: draw_lightning(p, pose.colour, batch); break;
    default:
        if (!coverage.exhausted()) draw_area(p, pose, batch, coverage);
    }
}

} // namespace

void Particles::add(const Particle& particle) {
    if (particle.colour.a == 0) return;
    if (particle.kind == Particle::Stain) {
        if (stains_.size() < budget / 8) stains_.push_back(particle);
    } else if (live_.size() < budget + budget / 4) {
        live_.push_back(particle);
    }
}

void Particles::sparks(const SparkStyle& style, Vec2 from, float angle, Colour colour) {
    const auto [count, cone, reach] = style;
    for (int i = 0; i < count; ++i) {
        const Vec2 heading = unit_at(angle + cone * (random.unit() - 0.5f));
        const float strength = random.between(0.55f, 1.2f);
        add({Particle::Spark, from, colour, 2.4f, 0.3f * strength, heading * reach * strength});
    }
}

bool Particles::has_room() {
    const float filled = static_cast<float>(live_.size()) / static_cast<float>(budget);
    return filled < 0.4f || (filled < 1 && random.chance((1 - filled) / 0.6f));
}

void Particles::advance(float seconds) {
    for (std::vector<Particle>* list : {&live_, &stains_}) {
        for (Particle& particle : *list) particle.age += seconds;
        std::erase_if(*list, [](const Particle& particle) { return particle.age >= particle.life; });
    }
}

void Particles::draw(WorldFrame& frame, Coverage& coverage) const {
    for (const Particle& p : stains_)
        if (frame.view.sees(p.position, p.size))
            frame.ground.sprite(p.cell, p.position, p.size * ease_out(p.age * 9),
                                faded(p.colour, 3 * (1 - p.age / p.life)), unit_at(p.angle));

    Batch& batch = frame.effects;
    for (Particle p : live_) {
        if (p.age < 0) continue;
        p.colour = faded(p.colour, opacity);
        const float share = p.age / p.life;
        const float left = 1 - share;
        const float eased = ease_out(share);
        const Vec2 at = p.position + p.travel * eased;
        switch (p.kind) {
        case Particle::Spark:
            batch.box(at, Vec2(1 + 3.2f * left, left) * p.size, p.size, p.colour, direction_of(p.travel));
            break;
        case Particle::Mote:
            batch.sprite(p.cell, at, p.size * (1 - share * share), p.colour,
                         unit_at(p.angle + p.length * eased));
            break;
        case Particle::Ring:
            batch.ring(at, p.size * (0.35f + 0.65f * eased),
                       0.6f + std::min(p.size * 0.16f, 12.f) * left * left, faded(p.colour, 2.5f * left));
            break;
        case Particle::Collapse:
            batch.ring(at, p.size * (1 - share * share), 1.5f + 4 * left,
                       flashing ? blended(paper, p.colour, share * 2.5f) : p.colour);
            break;
        case Particle::Flash:
            if (flashing) batch.disc(at, p.size * left, p.colour);
            break;
        case Particle::Glow:
            if (!coverage.exhausted() && coverage.claim(Vec2(p.size / 2)) > 0)
                batch.glow(at, p.size * (0.7f + 0.3f * eased), faded(p.colour, std::min(share * 8, left)));
            break;
        case Particle::Flare:
            batch
                .sprite(p.cell, at, p.size * ease_out(share * 4) * (1 - share * share),
                        blended(faded(bright, opacity), p.colour, flashing ? 0.3f + share * 3 : 1),
                        unit_at(p.angle))
                .rimmed(blended(p.colour, ink, 0.6f), 0.7f);
            break;
        case Particle::Afterimage:
            batch.sprite(p.cell, at, p.size * (0.8f + 0.2f * left), faded(p.colour, left), unit_at(p.angle));
            break;
        default: draw_attack(p, flashing, batch, coverage);
        }
    }
}

} // namespace throng::client
