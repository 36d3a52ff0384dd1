#include "shared/sim/state/terrain/plan.hpp"

#include "shared/content/maps.hpp"

namespace throng {
namespace {

using Tile = glm::ivec2;

/// Leaves room for the cars.
constexpr float rail_clearance = 30;

/// A plan as it is in one run.
class Layout {
public:
    Layout(const Content& content, const MapDef& map, Vec2 flip)
        : content_(&content), size_(map.plan[0].size(), map.plan.size()), pitch_(flip * map.tile) {
        for (const std::string& row : map.plan)
            for (const char mark : row) {
                const auto kind = std::ranges::find(map.terrain, mark,
                                                    [&](DefIndex def) { return content.terrain[def].mark; });
                tiles_.push_back(kind == map.terrain.end() ? no_def : *kind);
            }
    }

    DefIndex at(Tile tile) const {
        return tile.x < 0 || tile.y < 0 || tile.x >= size_.x || tile.y >= size_.y
                   ? no_def
                   : tiles_[tile.y * size_.x + tile.x];
    }
    bool is_solid(Tile tile) const { return at(tile) != no_def && content_->terrain[at(tile)].solid; }
    Vec2 place_of(Tile tile) const { return (Vec2(tile) - Vec2(size_ - 1) / 2.f) * pitch_; }
    float radius_of(DefIndex def) const { return content_->terrain[def].radius_on(std::abs(pitch_.x)); }
    void erase(Tile tile) { tiles_[tile.y * size_.x + tile.x] = no_def; }

    template <class Visit>
    void for_each_tile(Visit visit) const {
        for (int y = 0; y < size_.y; ++y)
            for (int x = 0; x < size_.x; ++x) visit(Tile(x, y));
    }

    /// Marks that join are kept or dropped together.
    void leave_to_chance(Random& random) {
        std::vector<bool> decided(tiles_.size());
        for_each_tile([&](Tile first) {
            const DefIndex def = at(first);
            if (def == no_def || content_->terrain[def].chance >= 1 || decided[first.y * size_.x + first.x])
                return;
            const bool stays = random.chance(content_->terrain[def].chance);
            for (std::vector<Tile> piece{first}; !piece.empty();) {
                const Tile tile = piece.back();
                piece.pop_back();
                if (at(tile) != def || decided[tile.y * size_.x + tile.x]) continue;
                decided[tile.y * size_.x + tile.x] = true;
                if (!stays) erase(tile);
                for (int i = 0; i < 9 && content_->terrain[def].joins; ++i)
                    piece.push_back(tile + Tile(i % 3 - 1, i / 3 - 1));
            }
        });
    }

    /// Whether a piece of `def` runs from the tile to the next.
    bool links(DefIndex def, Tile tile, Tile step) const {
        const TerrainDef& terrain = content_->terrain[def];
        const bool here = at(tile) == def, there = at(tile + step) == def;
        if (!terrain.joins) return false;
        if (step.x == 0 || step.y == 0)
            return (here && there) ||
                   (terrain.abuts && ((here && is_solid(tile + step)) || (there && is_solid(tile))));
        // A slant joins marks that touch only at a corner, and rounds the inner corners of what is broad.
        const int beside = int{at(tile + Tile(step.x, 0)) == def} + int{at(tile + Tile(0, step.y)) == def};
        return here && there && beside <= (2 * radius_of(def) >= std::abs(pitch_.x) ? 1 : 0);
    }

private:
    const Content* content_;
    Tile size_;
    Vec2 pitch_;
    std::vector<DefIndex> tiles_;
};

void add_pieces(const Layout& layout, const TerrainDef& terrain, DefIndex def, Random& random,
                std::vector<Obstacle>& pieces) {
    layout.for_each_tile([&](Tile tile) {
        bool is_alone = layout.at(tile) == def;
        for (const Tile step : {Tile(1, 0), Tile(0, 1), Tile(1, 1), Tile(1, -1)}) {
            const bool continues = layout.links(def, tile - step, step);
            Tile end = tile;
            while (!continues && layout.links(def, end, step)) end += step;
            is_alone &= !continues && end == tile;
            if (end == tile) continue;
            const Vec2 from = layout.place_of(tile), to = layout.place_of(end);
            pieces.push_back({(from + to) / 2.f, (to - from) / 2.f, layout.radius_of(def), def});
        }
        if (!is_alone) return;
        const Vec2 shift = random.in_disc(terrain.jitter);
        const float radius = layout.radius_of(def) * (1 + random.between(-terrain.variety, terrain.variety));
        pieces.push_back({layout.place_of(tile) + shift, {}, radius, def});
    });
}

} // namespace

void build_from_plan(const Content& content, Arena& arena, Random& random) {
    const MapDef& map = content.maps[arena.map];
    arena.flip.x = random.sign();
    arena.flip.y = random.sign();
    Layout layout(content, map, arena.flip);
    layout.leave_to_chance(random);
    layout.for_each_tile([&](Tile tile) {
        const auto runs_into = [&](Vec2 point) {
            return within(point, layout.place_of(tile), layout.radius_of(layout.at(tile)) + rail_clearance);
        };
        if (layout.is_solid(tile) && std::ranges::any_of(arena.rail.points, runs_into)) layout.erase(tile);
    });
    for (auto def = map.terrain.begin(); def != map.terrain.end(); ++def)
        if (const TerrainDef& terrain = content.terrain[*def];
            std::find(map.terrain.begin(), def, *def) == def)
            add_pieces(layout, terrain, *def, random, terrain.solid ? arena.obstacles : arena.patches);
}

} // namespace throng
