#include "client/render/looks.hpp"

#include "client/render/tracing.hpp"
#include "shared/base/errors.hpp"

#include <fmt/core.h>

namespace throng::client {

Looks::Looks() {
    use(built_in_art());
    built_in_cells_ = atlas_.cells();
}

Cell Looks::bake(const LookDef& def, std::vector<Sentence>& troubles) try {
    if (!def.picture.bytes) return atlas_.add([&](Vec2 point) { return distances_at(def.drawing, point); });
    const Tracing picture(*def.picture.bytes);
    return atlas_.add([&](Vec2 point) { return picture.distances_at(point); });
} catch (const std::runtime_error& error) {
    troubles.push_back(tr_later("{file} cannot be shown. {cause}", def.picture.name, sentence_of(error)));
    return cells_.at(built_in_art()->looks[index_of(Family::Sign)].at("unknown").shape);
}

Look Looks::look_for(const LookDef& def) const {
    Look look{.cell = cells_.at(def.shape),
              .hue = def.hue,
              .fill = def.fill,
              .spin = def.spin,
              .shot = find(Family::Shot, def.shot),
              .sound = def.sound,
              .kick = def.kick,
              .paint = {rgb(def.paint[0]), rgb(def.paint[1])},
              .floor = def.floor,
              .tide = def.tide};
    for (const std::string& mark : def.marks) look.marks.push_back(&sign(mark));
    return look;
}

std::vector<Sentence> Looks::use(std::shared_ptr<const Art> art) {
    art_ = std::move(art);
    atlas_.keep_first(built_in_cells_);
    std::erase_if(cells_, [&](const auto& baked) { return baked.second >= built_in_cells_; });
    tables_ = {};
    std::vector<Sentence> troubles;
    // Shots and signs come late in the list, and the others point at them.
    for (std::size_t family = tables_.size(); family-- > 0;)
        for (const auto& [name, def] : art_->looks[family]) {
            if (!cells_.contains(def.shape)) cells_.emplace(def.shape, bake(def, troubles));
            tables_[family][name] = look_for(def);
        }
    return troubles;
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
