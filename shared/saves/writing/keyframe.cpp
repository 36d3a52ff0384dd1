#include "shared/saves/keyframe.hpp"
#include "shared/math/hash.hpp"
#include "shared/saves/writing/json_writer.hpp"
#include <fmt/format.h>

namespace throng {

namespace {

class ModeStateWriter final : public ModeFields {
public:
    explicit ModeStateWriter(JsonWriter& json) : json_(&json) {}
    void visit(std::string_view name, float& value, float usual) override {
        json_->write_field(name, value, usual);
    }
    void visit(std::string_view name, std::int32_t& value, std::int32_t usual) override {
        json_->write_field(name, value, usual);
    }

private:
    JsonWriter* json_;
};

void write_world(JsonWriter& json, const World& saved) {
    auto& world = const_cast<World&>(saved); // fields have no const form, and these are only read
    static const World usual;
    json.text += '{';
    for_each_field(world, usual,
                   [&]<class Field>(std::string_view name, const Field& field, const Field& usual_field) {
                       if constexpr (!std::is_same_v<Field, Rules>)
                           json.write_field(name, field, usual_field);
                   });
    json.text += R"(,"rules":{)";
    for (const RuleInfo& rule : rule_infos())
        json.write_field(rule.key, rule.of(world.rules), rule.of(world.content->rules));
    json.text += R"(},"mode":{)";
    ModeStateWriter mode(json);
    world.mode->show_state(mode);
    json.text += "}}";
}

} // namespace

std::uint64_t state_hash(const World& world) {
    JsonWriter json;
    write_world(json, world);
    return hash_bytes(json.text);
}

std::string save_world(const World& world) {
    JsonWriter json{
        fmt::format(R"({{"format":{},"content":{},"world":)", keyframe_format, world.content->fingerprint)};
    write_world(json, world);
    return std::move(json.text += '}');
}

} // namespace throng
