#include "server/common/mod_library.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/load.hpp"
#include "shared/content/maps.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/math/hash.hpp"

namespace throng {
namespace {

/// The place of the other table's definition in this one, to which it is added if need be.
template <class Def>
DefIndex adopt(std::vector<Def>& table, const std::vector<Def>& other, DefIndex def) {
    if (def == no_def) return no_def;
    if (find_def(table, other[def].id) == no_def) table.push_back(other[def]);
    return find_def(table, other[def].id);
}

/// The result is not to be played: the added ones keep only what decides which runs count.
SharedContent with_challenges_of(const SharedContent& base, const Content& other) {
    const auto is_new = [&](const ChallengeDef& challenge) {
        return find_def(base->challenges, challenge.id) == no_def;
    };
    if (std::ranges::none_of(other.challenges, is_new)) return base;
    const auto joined = std::make_shared<Content>(*base);
    joined->files.clear();
    joined->parts.clear();
    joined->fingerprint = hash_bytes(std::to_string(other.fingerprint), base->fingerprint);
    for (ChallengeDef challenge : other.challenges) {
        if (!is_new(challenge)) continue;
        challenge.character = adopt(joined->characters, other.characters, challenge.character);
        challenge.modifier = adopt(joined->modifiers, other.modifiers, challenge.modifier);
        if (challenge.danger > 0) challenge.danger = adopt(joined->dangers, other.dangers, challenge.danger);
        challenge.unlocks.clear();
        joined->challenges.push_back(std::move(challenge));
    }
    return joined;
}

} // namespace

std::vector<std::string> ModLibrary::complete(std::vector<std::string> ids) const {
    for (const OfferedMod& mod : offered.mods)
        if (mod.is_fixed) ids.push_back(mod.manifest.id);
    std::vector<std::string> all;
    for (const Mod* mod : in_loading_order(mods, ids)) all.push_back(mod->manifest.id);
    return all;
}

std::shared_ptr<const ModLibrary> load_library(const ServerConfig& config) {
    const auto library = std::make_shared<ModLibrary>();
    library->mods = read_mods(config.content);
    const std::vector<std::string> usual = ids_of(library->mods);
    library->mods = read_mods(config.optional_content, std::move(library->mods));
    for (const Mod* mod : in_loading_order(library->mods, ids_of(library->mods))) {
        // One with no manifest may be the first release's, whose hosts count on it being in every room.
        const bool is_usual = std::ranges::count(usual, mod->manifest.id) > 0;
        library->offered.mods.push_back(
            {mod->manifest, is_usual && (config.fixed_mods || mod->manifest.version.empty())});
    }

    library->challenges = library->usual = load_mods(library->mods, usual);
    const auto note = [&](const Content& content) {
        library->challenges = with_challenges_of(library->challenges, content);
        for (const std::string& warning : content.warnings)
            if (std::ranges::count(library->warnings, warning) == 0) library->warnings.push_back(warning);
    };
    note(*library->usual);
    note(*built_in_content());
    for (const Mod& mod : std::span(library->mods).subspan(usual.size())) try {
            note(*load_mods(library->mods, library->complete({mod.manifest.id})));
        } catch (const UsageError&) {
            if (!config.owner) throw; // a player hears of it on turning that one on
        }
    return library;
}

} // namespace throng
