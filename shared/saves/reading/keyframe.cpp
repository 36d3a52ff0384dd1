#include "shared/saves/keyframe.hpp"
#include "shared/base/errors.hpp"
#include "shared/saves/reading/migrations.hpp"
#include "shared/saves/reading/packed_reader.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "shared/sim/modes/modes.hpp"

namespace throng {

namespace {

// `Object` is JSON or a packed column.

template <class Object>
class ModeStateReader final : public ModeFields {
public:
    explicit ModeStateReader(Object& state) : state_(&state) {}
    void visit(std::string_view name, float& value, float /*usual*/) override {
        read_field(*state_, name, value);
    }
    void visit(std::string_view name, std::int32_t& value, std::int32_t /*usual*/) override {
        read_field(*state_, name, value);
    }

private:
    Object* state_;
};

Json take_object(Json& parent, std::string_view name) {
    Json member = take_member(parent, name);
    if (!member.is_object()) refuse_value(name);
    return member;
}

Column take_object(Column& parent, std::string_view name) {
    std::optional<Column> member = take_member(parent, name);
    if (!member || member->kind != ColumnKind::Object) refuse_value(name);
    return std::move(*member);
}

template <class Object>
World read_world(SharedContent content, Object fields) {
    World world{.content = std::move(content)};
    for_each_field(world, world, [&]<class Field>(std::string_view name, Field& field, const Field&) {
        if constexpr (!std::is_same_v<Field, Rules>) read_field(fields, name, field);
    });

    Object tuned = take_object(fields, "rules");
    world.rules = world.content->rules;
    for (const RuleInfo& rule : rule_infos()) read_field(tuned, rule.key, rule.in(world.rules));
    refuse_leftovers(tuned);

    Object state = take_object(fields, "mode");
    world.descriptor = &descriptor_of(world.setup.mode);
    world.mode = ModeHandle(world.descriptor->make_rules());
    ModeStateReader mode(state);
    world.mode->show_state(mode);
    refuse_leftovers(state);
    refuse_leftovers(fields);
    require_sound(world);
    // As clients do. Not all of it is saved.
    world.arena = arena_of(*world.content, world.setup);
    return world;
}

template <class Object>
int read_format(Object& keyframe, const Content& content) {
    std::int32_t format = 0;
    std::uint64_t fingerprint = 0;
    read_field(keyframe, "format", format);
    if (format > keyframe_format) throw Failure(tr_later("The run was saved by a newer version of Throng."));
    if (format < 1) refuse_value("format");
    read_field(keyframe, "content", fingerprint);
    if (fingerprint != content.fingerprint) throw Failure(tr_later("The run was saved with other content."));
    return format;
}

World migrate_and_read(SharedContent content, Json world, int format) {
    migrate_world(world, format);
    return read_world(std::move(content), std::move(world));
}

} // namespace

World load_world(SharedContent content, std::string_view saved) {
    if (!is_packed(saved)) {
        Json keyframe = parse_object(saved);
        const int format = read_format(keyframe, *content);
        return migrate_and_read(std::move(content), take_object(keyframe, "world"), format);
    }
    Column keyframe = parse_packed(saved);
    const int format = read_format(keyframe, *content);
    Column world = take_object(keyframe, "world");
    // JSON takes many times the memory, so only what has to be migrated goes by way of it.
    if (format < keyframe_format) return migrate_and_read(std::move(content), json_of(world), format);
    return read_world(std::move(content), std::move(world));
}

} // namespace throng
