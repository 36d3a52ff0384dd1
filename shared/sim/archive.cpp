#include "shared/sim/archive.hpp"

#include "shared/math/hash.hpp"
#include "shared/sim/soundness.hpp"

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

/// The text leaves out a plain member that has its usual value, which most of an enemy's have.
template <class Archive, class Member>
void serialize_member(Archive& archive, const std::string& name, Member& member, const Member& usual) {
    if constexpr (cereal::traits::is_text_archive<Archive>::value && std::is_trivially_copyable_v<Member>) {
        if constexpr (Archive::is_saving::value) {
            if (std::ranges::equal(std::as_bytes(std::span(&member, 1)), std::as_bytes(std::span(&usual, 1))))
                return;
        } else if (const char* next = archive.getNodeName(); !next || name != next) {
            member = usual;
            return;
        }
    }
    archive(cereal::make_nvp(name.c_str(), member));
}

} // namespace

template <class Archive, HasFields Struct>
void serialize(Archive& archive, Struct& value) {
    [[maybe_unused]] static Struct usual{};
    value.fields([&](const char* list, auto&... members) {
        static const std::vector<std::string> names = split_names(list);
        usual.fields([&](const char*, const auto&... usual_members) {
            auto name = names.begin();
            (serialize_member(archive, *name++, members, usual_members), ...);
        });
    });
    if constexpr (std::is_same_v<Archive, cereal::JSONInputArchive>)
        if (const char* stray = archive.getNodeName())
            throw std::runtime_error(std::string("The run was saved with an unknown field, ") + stray + ".");
}

template <class Archive>
void serialize(Archive& archive, Rules& rules) {
    for (const RuleInfo& info : rule_infos()) archive(cereal::make_nvp(info.key.data(), rules.*info.value));
}

std::uint64_t state_hash(const World& world) {
    std::ostringstream bytes;
    cereal::PortableBinaryOutputArchive{bytes}(world);
    return hash_bytes(bytes.view());
}

std::string save_world(const World& world) {
    std::ostringstream text;
    {
        cereal::JSONOutputArchive archive(text, cereal::JSONOutputArchive::Options::NoIndent());
        archive(cereal::make_nvp("format", world_format),
                cereal::make_nvp("content", world.content->fingerprint), cereal::make_nvp("world", world));
    }
    return std::move(text).str();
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
    return world;
}

} // namespace throng
