#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/migrations.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "shared/sim/modes/modes.hpp"

namespace throng {

namespace {

class ModeStateReader final : public ModeFields {
public:
    explicit ModeStateReader(Json& state) : state_(&state) {}
    void visit(std::string_view name, float& value, float /*usual*/) override {
        read_field(*state_, name, value);
    }
    void visit(std::string_view name, std::int32_t& value, std::int32_t /*usual*/) override {
        read_field(*state_, name, value);
    }

private:
    Json* state_;
};

Json take_object(Json& parent, std::string_view name) {
    Json member = take_member(parent, name);
    if (!member.is_object()) refuse_value(name);
    return member;
}

void read_world(Json& json, World& world) {
    for_each_field(world, world, [&]<class Field>(std::string_view name, Field& field, const Field&) {
        if constexpr (!std::is_same_v<Field, Rules>) read_field(json, name, field);
    });

    Json tuned = take_object(json, "rules");
    world.rules = world.content->rules;
    for (const RuleInfo& rule : rule_infos()) read_field(tuned, rule.key, rule.in(world.rules));
    refuse_leftovers(tuned);

    Json state = take_object(json, "mode");
    world.descriptor = &descriptor_of(world.setup.mode);
    world.mode = ModeHandle(world.descriptor->make_rules());
    ModeStateReader mode(state);
    world.mode->show_state(mode);
    refuse_leftovers(state);
    refuse_leftovers(json);
}

} // namespace

World load_world(SharedContent content, std::string_view saved) {
    Json keyframe = parse_object(saved);
    std::int32_t format = 0;
    std::uint64_t fingerprint = 0;
    read_field(keyframe, "format", format);
    if (format > keyframe_format) throw std::runtime_error("The run was saved by a newer version of Throng.");
    if (format < 1) refuse_value("format");
    read_field(keyframe, "content", fingerprint);
    if (fingerprint != content->fingerprint)
        throw std::runtime_error("The run was saved with other content.");

    Json json = take_object(keyframe, "world");
    migrate_world(json, format);
    World world{.content = std::move(content)};
    read_world(json, world);
    require_sound(world);
    return world;
}

} // namespace throng
