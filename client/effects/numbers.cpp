#include "client/effects/numbers.hpp"

#include "client/effects/easing.hpp"
#include "shared/text/figures.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float life_seconds = 0.75f;
constexpr float merge_seconds = 0.4f;

} // namespace

void Numbers::add_damage(Vec2 position, int damage, bool critical, Colour colour) {
    // The fuller the screen, the further a number reaches for others.
    const Vec2 reach = Vec2(54, 32) + 8.f * static_cast<float>(live_.size());
    for (Entry& entry : live_) {
        if (entry.age > merge_seconds || !entry.text.empty() || !inside(entry.position - position, reach))
            continue;
        entry.damage += damage;
        entry.since_grown = 0;
        if (critical) {
            entry.critical = true;
            entry.colour = colour;
        }
        return;
    }
    if (live_.size() < budget)
        live_.push_back({position, colour, 16, static_cast<double>(damage), {}, critical});
}

void Numbers::add_text(Vec2 position, std::string text, Colour colour, float height) {
    if (live_.size() < 2 * budget) live_.push_back({position, colour, height, 0, std::move(text)});
}

void Numbers::advance(float seconds) {
    for (Entry& entry : live_) {
        entry.age += entry.text.empty() ? seconds : seconds * 0.7f;
        entry.since_grown += seconds;
    }
    std::erase_if(live_, [](const Entry& entry) { return entry.age >= life_seconds; });
}

void Numbers::draw(Batch& batch, const Atlas& atlas) const {
    for (const Entry& entry : live_) {
        const float share = entry.age / life_seconds;
        const float height = entry.height * (entry.critical ? 1.25f : 1) *
                             (1 + 0.4f * spring(entry.since_grown, 3, 11)) * saturated((1 - share) * 5);
        atlas.write(batch, entry.text.empty() ? short_number(entry.damage) : entry.text,
                    entry.position - Vec2(0, 16 + 30 * ease_out(share)), height, entry.colour);
    }
}

} // namespace throng::client
