#pragma once

#include "shared/content/builds.hpp"
#include "shared/content/content.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/maps.hpp"

// What players read is generated from the definitions, so it cannot disagree with them.
namespace throng {

enum class Tone : std::uint8_t { Neutral, Good, Bad, Aside };

struct DescriptionLine {
    std::string text;
    Tone tone = Tone::Neutral;
};

using Description = std::vector<DescriptionLine>;

/// As one paragraph.
std::string run_together(const Description& lines);
/// "Blade set", for a class or a tag.
std::string set_name(const Named& def);

/// One line for each ability, stat change and rule. Its stats count `times` over.
Description describe_perk(const Content& content, const Perk& perk, int level = 1, float times = 1);
/// What changes on reaching `level`, such as "Damage 10 > 14".
Description describe_level_gain(const Content& content, const Perk& perk, int level, float times = 1);
/// How it changes that weapon, or else its own.
Description describe_fork(const Content& content, const ForkDef& fork, DefIndex weapon = no_def,
                          int level = fork_level);
Description describe_reaction(const Content& content, const ReactionDef& reaction);
Description describe_character(const Content& content, const CharacterDef& character);
Description describe_difficulty(const Content& content, const DifficultyDef& difficulty);

/// What an attractor, a building or a car does, in a sentence.
std::string describe_fixture(const Content& content, const FixtureDef& fixture);

/// "Bolt level 5 + Multi Shot level 3".
std::string describe_recipe(const Content& content, const Recipe& recipe);

/// "115%" or "220", and with `as_change`, "+15%" or "+20".
std::string format_stat(Stat stat, float value, bool as_change = false);

} // namespace throng
