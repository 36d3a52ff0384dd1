#include "shared/saves/keyframe.hpp"
#include "shared/math/hash.hpp"
#include "shared/saves/writing/json_writer.hpp"
#include "shared/saves/writing/packed_writer.hpp"
#include <atomic>
#include <fmt/format.h>

namespace throng {

namespace {

template <class Writer>
class ModeStateWriter final : public ModeFields {
public:
    explicit ModeStateWriter(Writer& writer) : writer_(&writer) {}
    void visit(std::string_view name, float& value, float usual) override {
        writer_->write_field(name, value, usual);
    }
    void visit(std::string_view name, std::int32_t& value, std::int32_t usual) override {
        writer_->write_field(name, value, usual);
    }

private:
    Writer* writer_;
};

/// Fills an object that is open, and closes it.
template <class Writer>
void write_world(Writer& writer, const World& saved) {
    auto& world = const_cast<World&>(saved); // fields have no const form, and these are only read
    static const World usual;
    for_each_field(world, usual,
                   [&]<class Field>(std::string_view name, const Field& field, const Field& usual_field) {
                       if constexpr (!std::is_same_v<Field, Rules>)
                           writer.write_field(name, field, usual_field);
                   });
    writer.open_object("rules");
    for (const RuleInfo& rule : rule_infos())
        writer.write_field(rule.key, rule.of(world.rules), rule.of(world.content->rules));
    writer.close_object();
    writer.open_object("mode");
    ModeStateWriter mode(writer);
    world.mode->show_state(mode);
    writer.close_object();
    writer.close_object();
}

} // namespace

std::uint64_t state_hash(const World& world) {
    Hasher hasher;
    JsonWriter json{"{", [&](std::string_view part) { hasher.add(part); }};
    write_world(json, world);
    hasher.add(json.text);
    return hasher.hash();
}

std::uint64_t spot_check(const World& world) {
    std::uint64_t hash = 0;
    const auto add = [&](const auto* values, std::size_t count = 1) {
        hash = hash_bytes({reinterpret_cast<const char*>(values), count * sizeof *values}, hash);
    };
    const std::array counts{world.tick, world.time, world.run.stage, world.run.kills};
    add(&counts);
    add(&world.spawn_random.state);
    add(&world.combat_random.state);
    for (const Player& player : world.players) {
        const std::array numbers{player.position().x, player.position().y, player.hp, player.gold};
        add(&numbers);
    }
    add(world.horde.crowd.x.data(), world.horde.crowd.x.size());
    return hash;
}

void save_world(const World& world, const TextSink& sink) {
    JsonWriter json{fmt::format(R"({{"format":{},"content":{})", keyframe_format, world.content->fingerprint),
                    sink};
    json.open_object("world");
    write_world(json, world);
    json.close_object();
    sink(json.text);
}

std::string save_world(const World& world) {
    std::string text;
    save_world(world, [&](std::string_view part) { text += part; });
    return text;
}

std::string pack_world(const World& world, Packing packing) {
    PackedWriter writer(packing);
    writer.write_field("format", keyframe_format, 0);
    writer.write_field("content", world.content->fingerprint, std::uint64_t{0});
    writer.open_object("world");
    write_world(writer, world);
    return std::move(writer).finish();
}

std::shared_ptr<const World> copy_world(const World& world, std::shared_ptr<const World> earlier) {
    auto copy = earlier.use_count() == 1 ? std::const_pointer_cast<World>(std::move(earlier))
                                         : std::make_shared<World>();
    std::atomic_thread_fence(std::memory_order_acquire); // another thread may only just have let go of it
    // The largest list by far. Growing it the usual way would hold it twice for a moment, and again at each
    // copy.
    if (std::vector<Enemy>& enemies = copy->horde.enemies; enemies.capacity() < world.horde.enemies.size()) {
        enemies = std::vector<Enemy>();
        enemies.reserve(world.horde.enemies.capacity());
    }
    copy->content = world.content;
    copy->descriptor = world.descriptor;
    copy->mode = world.mode;
    for_each_field(*copy, world,
                   [](std::string_view, auto& field, const auto& original) { field = original; });
    return copy;
}

} // namespace throng
