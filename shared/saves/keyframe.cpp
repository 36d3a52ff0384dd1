#include "shared/saves/keyframe.hpp"

#include "shared/math/hash.hpp"
#include "shared/saves/soundness.hpp"
#include "shared/sim/modes/modes.hpp"

// Deep nesting stays off the stack. Full precision is left out: floats do not need it, and RapidJSON
// mishandles some exponents under it.
#define RAPIDJSON_PARSE_DEFAULT_FLAGS (kParseNanAndInfFlag | kParseIterativeFlag)
#define CEREAL_RAPIDJSON_PARSE_DEFAULT_FLAGS RAPIDJSON_PARSE_DEFAULT_FLAGS // for cereal's own copy of it

#include <cereal/archives/json.hpp>
#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/vector.hpp>

#include <algorithm>
#include <span>
#include <sstream>

namespace glm {

template <class Archive>
void serialize(Archive& archive, vec2& vector) {
    archive(cereal::make_nvp("x", vector.x), cereal::make_nvp("y", vector.y));
}

} // namespace glm

namespace throng {
namespace {

constexpr int world_format = 1;

std::vector<std::string> split_names(std::string_view list) {
    std::vector<std::string> names(1);
    for (const char letter : list)
        if (letter == ',')
            names.emplace_back();
        else if (letter != ' ')
            names.back() += letter;
    return names;
}

/// Visits each member with its name and its default.
template <HasFields Struct, class Visit>
void for_each_member(Struct& value, Visit visit) {
    [[maybe_unused]] static Struct usual{};
    value.fields([&](const char* list, auto&... members) {
        static const std::vector<std::string> names = split_names(list);
        usual.fields([&](const char*, const auto&... usual_members) {
            auto name = names.begin();
            (visit(*name++, members, usual_members), ...);
        });
    });
}

template <class Archive, class Member>
void serialize_member(Archive& archive, const std::string& name, Member& member, const Member& usual) {
    if constexpr (std::is_same_v<Archive, cereal::JSONInputArchive> && std::is_trivially_copyable_v<Member>)
        if (const char* next = archive.getNodeName(); !next || name != next) {
            member = usual;
            return;
        }
    archive(cereal::make_nvp(name.c_str(), member));
}

/// Writes what cereal's JSON archive reads. Its own writer goes through a stream, which would cost a full
/// server a fifth of its core.
struct JsonWriter {
    rapidjson::StringBuffer text;
    rapidjson::Writer<rapidjson::StringBuffer> json{text};

    template <class Value>
    void member(std::string_view name, const Value& value) {
        json.Key(name.data(), static_cast<rapidjson::SizeType>(name.size()));
        write(value);
    }

    template <HasFields Struct>
    void write(const Struct& value) {
        json.StartObject();
        for_each_member(const_cast<Struct&>(value),
                        [&]<class Member>(const std::string& name, const Member& field, const Member& usual) {
                            // Most of an enemy's members have their defaults.
                            if constexpr (std::is_trivially_copyable_v<Member>)
                                if (std::ranges::equal(std::as_bytes(std::span(&field, 1)),
                                                       std::as_bytes(std::span(&usual, 1))))
                                    return;
                            member(name, field);
                        });
        json.EndObject();
    }

    void write(const Rules& rules) {
        json.StartObject();
        for (const RuleInfo& info : rule_infos()) member(info.key, rules.*info.value);
        json.EndObject();
    }

    void write(Vec2 vector) {
        json.StartObject();
        member("x", vector.x);
        member("y", vector.y);
        json.EndObject();
    }

    template <std::ranges::range List>
    void write(const List& list) {
        json.StartArray();
        for (const auto& element : list) write(element);
        json.EndArray();
    }

    template <class Value>
        requires std::is_scalar_v<Value>
    void write(Value value) {
        if constexpr (std::is_same_v<Value, bool>)
            json.Bool(value);
        else if constexpr (std::is_floating_point_v<Value>)
            json.Double(value);
        else if constexpr (std::is_unsigned_v<Value>)
            json.Uint64(value);
        else
            json.Int64(static_cast<std::int64_t>(value));
    }
};

} // namespace

template <class Archive, HasFields Struct>
void serialize(Archive& archive, Struct& value) {
    for_each_member(value, [&](const std::string& name, auto& member, const auto& usual) {
        serialize_member(archive, name, member, usual);
    });
    if constexpr (std::is_same_v<Archive, cereal::JSONInputArchive>)
        if (const char* stray = archive.getNodeName())
            throw std::runtime_error(std::string("The run was saved with an unknown field, ") + stray + ".");
}

template <class Archive>
void serialize(Archive& archive, Rules& rules) {
    for (const RuleInfo& info : rule_infos())
        archive(cereal::make_nvp(std::string(info.key).c_str(), rules.*info.value));
}

std::uint64_t state_hash(const World& world) {
    std::ostringstream bytes;
    cereal::PortableBinaryOutputArchive{bytes}(world);
    return hash_bytes(bytes.view());
}

std::string save_world(const World& world) {
    JsonWriter writer;
    writer.json.StartObject();
    writer.member("format", world_format);
    writer.member("content", world.content->fingerprint);
    writer.member("world", world);
    writer.json.EndObject();
    return {writer.text.GetString(), writer.text.GetSize()};
}

World load_world(SharedContent content, std::string_view saved) {
    std::istringstream text{std::string(saved)};
    cereal::JSONInputArchive archive(text);
    int format = 0;
    std::uint64_t fingerprint = 0;
    archive(cereal::make_nvp("format", format), cereal::make_nvp("content", fingerprint));
    if (format != world_format) throw std::runtime_error("The run was saved by a newer version of Throng.");
    if (fingerprint != content->fingerprint)
        throw std::runtime_error("The run was saved with other content.");
    World world{.content = std::move(content)};
    archive(cereal::make_nvp("world", world));
    require_sound(world);
    world.descriptor = &descriptor_of(world.setup.mode);
    world.mode = &world.descriptor->rules();
    return world;
}

} // namespace throng
