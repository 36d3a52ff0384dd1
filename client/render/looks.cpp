#include "client/render/looks.hpp"

#include "client/render/assets.hpp"
#include "shared/content/look_tables.hpp"

namespace throng::client {
namespace {

constexpr std::array<std::string_view, count_of<Family>> family_names{
    "weapon", "item", "upgrade", "class",    "character", "enemy", "elite",   "hazard", "modifier", "fixture",
    "map",    "fork", "augment", "reaction", "tag",       "event", "terrain", "shot",   "sign"};
constexpr std::array<std::string_view, count_of<Delivery>> delivery_names{
    "direct", "projectile", "orbital", "area", "beam", "strike", "flicker", "prop", "summon", "tether"};

std::uint8_t choice(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw std::runtime_error("A look names the unknown '" + std::string(name) + "'.");
    return static_cast<std::uint8_t>(found - names.begin());
}

Fill read_fill(const toml::table& fill) {
    static constexpr std::array<std::string_view, 5> patterns{"solid", "drift", "linear", "radial",
                                                              "diagonal"};
    static constexpr std::array<std::string_view, 3> colourings{"solid", "mix", "ramp"};
    static constexpr std::array<std::string_view, 2> dithers{"off", "bayer"};
    static constexpr std::array<std::string_view, 2> cells{"none", "dots"};
    return {static_cast<Fill::Pattern>(choice(patterns, fill["pattern"].value_or("solid"))),
            static_cast<Fill::Colouring>(choice(colourings, fill["colour"].value_or("solid"))),
            choice(dithers, fill["dither"].value_or("off")) == 1,
            choice(cells, fill["cell"].value_or("none")) == 1};
}

using Entry = toml::node_view<const toml::node>;

Colour read_colour(Entry colour) {
    return rgb(colour.value_or(0U));
}

FloorStyle read_floor(Entry floor) {
    const FloorStyle usual;
    return {.colour = read_colour(floor["colour"]),
            .tile = {floor["tile"][0].value_or(usual.tile.x), floor["tile"][1].value_or(usual.tile.y)},
            .stagger = floor["stagger"].value_or(0.f),
            .slant = floor["slant"].value_or(0.f),
            .wave = floor["wave"].value_or(0.f),
            .checker = floor["checker"].value_or(0.f),
            .mottle = floor["mottle"].value_or(0.f),
            .seam = floor["seam"].value_or(0.f)};
}

} // namespace

Looks::Looks() {
    const toml::table& all = look_tables();
    const auto part = [&](std::string_view name) -> std::string_view {
        const auto text =
            name.find('.') == std::string_view::npos ? all["part"][name] : all.at_path(name)["draw"];
        if (!text.is_string()) throw std::runtime_error("No drawing is named " + std::string(name) + ".");
        return text.as_string()->get();
    };
    std::map<std::string_view, Cell> cells; // by drawing, since many badges share one
                                            // Shots come late in the list, and the others point at them.
    for (std::size_t family = tables_.size(); family-- > 0;) {
        const toml::table& entries = *all[family_names[family]].as_table();
        for (const auto& [name, node] : entries) {
            const toml::node_view entry(node);
            const auto inherited = [&](std::string_view key) {
                return entry[key] ? entry[key] : entries["unknown"][key];
            };
            Look& look = tables_[family][std::string(name.str())];
            const auto [cell, is_new] = cells.try_emplace(entry["draw"].value_or(std::string_view()));
            if (is_new) cell->second = atlas_.add(parse_silhouette(cell->first, part));
            look.cell = cell->second;
            look.hue = static_cast<Hue>(choice(hue_names, inherited("hue").value_or("steel")));
            if (const auto fill = inherited("fill").value<std::string_view>())
                look.fill = read_fill(*all["fill"].as_table()->at(*fill).as_table());
            look.spin = entry["spin"].value_or(0.f);
            look.sound = entry["sound"].value_or("");
            look.kick = entry["kick"].value_or(-1.f);
            look.paint = {read_colour(inherited("paint")[0]), read_colour(inherited("paint")[1])};
            if (inherited("floor")) look.floor = read_floor(inherited("floor"));
            look.tide = static_cast<Hue>(choice(hue_names, inherited("tide").value_or("crimson")));
            if (const toml::array* marks = inherited("marks").as_array())
                for (const toml::node& mark : *marks) look.marks.push_back(&sign(mark.value_or("")));
            if (const auto shot = entry["shot"].value<std::string>())
                look.shot = &table(Family::Shot).at(*shot);
        }
    }
}

const Look* Looks::find(Family family, std::string_view name) const {
    const auto found = table(family).find(name);
    return found == table(family).end() ? nullptr : &found->second;
}

const Look& Looks::of(Family family, std::string_view name) const {
    const Look* look = find(family, name);
    return look ? *look : table(family).at("unknown");
}

const Look* Looks::of_any(std::string_view name) const {
    for (std::size_t family = 0; family < index_of(Family::Shot); ++family)
        if (const Look* look = find(static_cast<Family>(family), name)) return look;
    return nullptr;
}

AttackLook Looks::attack(const AbilityDef& ability) const {
    const Look& delivery = of(Family::Shot, delivery_names[index_of(ability.delivery)]);
    AttackLook attack{&delivery, delivery.hue, delivery.fill, delivery.sound, std::max(delivery.kick, 0.f)};
    const bool reacts = ability.reaction != no_def;
    const Look* owner = reacts ? &of(Family::Reaction, ability.look) : of_any(ability.look);
    if (!owner) return attack;
    attack.hue = owner->hue;
    // What another ability casts, such as a turret's bullet, does not look like the thing that cast it.
    if (!reacts && ability.trigger == Trigger::Cooldown && !ability.cooldown.any()) return attack;
    if (owner->shot) attack.body = owner->shot;
    if (!owner->sound.empty()) attack.sound = owner->sound;
    if (owner->kick >= 0) attack.kick = owner->kick;
    return attack;
}

} // namespace throng::client
