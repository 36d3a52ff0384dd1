#include "shared/sim/archive.hpp"

#include "shared/math/hash.hpp"

#include <cereal/archives/json.hpp>
#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/vector.hpp>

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

} // namespace

template <class Archive, HasFields Struct>
void serialize(Archive& archive, Struct& value) {
    value.fields([&](const char* list, auto&... members) {
        static const std::vector<std::string> names = split_names(list);
        auto name = names.begin();
        (archive(cereal::make_nvp((name++)->c_str(), members)), ...);
    });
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
    return world;
}

} // namespace throng
