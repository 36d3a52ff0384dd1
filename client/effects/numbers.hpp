#pragma once

#include "client/render/atlas.hpp"

#include <string>

namespace throng::client {

/// Numbers and words that rise from the world. Hits close in place and time merge into one number.
class Numbers {
public:
    static constexpr std::size_t budget = 12;

    struct Entry {
        Vec2 position{};
        Colour colour;
        float height = 0;
        double damage = 0;
        std::string text; ///< shown instead of `damage`, and never merged
        bool critical = false;
        float age = 0;
        float since_grown = 0;
    };

    void add_damage(Vec2 position, int damage, bool critical, Colour colour);
    void add_text(Vec2 position, std::string text, Colour colour, float height = 19);

    void advance(float seconds);
    void draw(Batch& batch, const Atlas& atlas) const;
    const std::vector<Entry>& live() const { return live_; }

private:
    std::vector<Entry> live_;
};

} // namespace throng::client
