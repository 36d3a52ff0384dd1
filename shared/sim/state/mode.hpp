#pragma once

#include "shared/base/fields.hpp"
#include "shared/base/translation.hpp"
#include "shared/math/vec.hpp"
#include <memory>
#include <variant>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace throng {

struct Enemy;
struct Player;
struct World;

/// Is shown a mode's state, to save or to load it.
class ModeFields {
public:
    virtual ~ModeFields() = default;
    virtual void visit(std::string_view name, float& value, float usual) = 0;
    virtual void visit(std::string_view name, std::int32_t& value, std::int32_t usual) = 0;
};

/// The rules that make one way to play, with whatever state only they need. The core reaches a mode only
/// through this. Derive it from `ModeWith`.
class ModeRules {
public:
    virtual ~ModeRules() = default;
    virtual std::unique_ptr<ModeRules> copy() const = 0;
    virtual void show_state(ModeFields& fields) = 0;

    /// Called once the first players have joined.
    virtual void begin(World& world) = 0;

    /// One tick of phases and spawning, before anything moves.
    virtual void advance(World& world) = 0;

    /// Called for each player who joins.
    virtual void welcome(World& /*world*/, Player& /*player*/) {}

    /// Hands out the XP of a kill, and whatever else the mode gives for one.
    virtual void reward_kill(World& world, const Enemy& enemy, Vec2 position, float xp) = 0;

    /// Whatever the mode gives for an event, besides XP and gold.
    virtual void reward_event(World& /*world*/, Vec2 /*position*/) {}

    /// Ends the stage now and pays `pay_share` of what its remainder held. False where it cannot be skipped.
    virtual bool skip_rest_of_stage(World& /*world*/, float /*pay_share*/) { return false; }

    /// The cheat: moves on by whole stages, with the levels and gold they would have given.
    virtual void jump_stages(World& /*world*/, int /*stages*/) {}
};

/// `State` is a struct of numbers with a field list.
template <class Self, class State = std::monostate>
class ModeWith : public ModeRules {
public:
    static std::unique_ptr<ModeRules> make() { return std::make_unique<Self>(); }
    std::unique_ptr<ModeRules> copy() const final {
        return std::make_unique<Self>(static_cast<const Self&>(*this));
    }

    void show_state(ModeFields& fields) final {
        if constexpr (HasFields<State>)
            for_each_field(state_, State{}, [&](std::string_view name, auto& value, auto usual) {
                fields.visit(name, value, usual);
            });
    }

protected:
    State state_;

private:
    ModeWith() = default;
    friend Self;
};

/// A run's mode, which is copied with its world.
class ModeHandle {
public:
    ModeHandle() = default;
    explicit ModeHandle(std::unique_ptr<ModeRules> rules) : rules_(std::move(rules)) {}
    ModeHandle(const ModeHandle& other) : rules_(other.rules_ ? other.rules_->copy() : nullptr) {}
    ModeHandle(ModeHandle&&) noexcept = default;
    ModeHandle& operator=(ModeHandle other) noexcept {
        rules_ = std::move(other.rules_);
        return *this;
    }

    ModeRules* operator->() { return rules_.get(); }

private:
    std::unique_ptr<ModeRules> rules_;
};

/// What level-up cards may offer besides upgrades and levels of held weapons.
struct Dealing {
    bool new_weapons = false;
    bool evolutions = true;
    bool items = true;      ///< whether shops or chests have any
    bool has_slots = false; ///< for items and upgrades
};

/// What the lobby offers for a mode, besides the danger level and the modifiers.
struct ModeLobby {
    bool chooses_enemy_count = false; ///< in place of a map
};

/// A hint for a new player, due so many seconds into a stage.
struct ModeTip {
    int stage;
    float from_seconds;
    MsgId text;
};

struct ModeHud {
    /// What the large figure at the top counts.
    enum class Figure : std::uint8_t { TimeLeftInStage, TimeLeftInRun, Enemies };

    Figure figure = Figure::TimeLeftInStage;
    MsgId untimed_fight = msgid("Boss"); ///< the figure, in a fight with no deadline
    bool times_preparation = false;      ///< the wait before a fight is long enough to count down
    bool marks_stages = false;           ///< a banner opens each stage, and the clock warns of its end
    bool has_minimap = false;
    std::span<const ModeTip> tips;
};

/// What a mode calls its stages.
struct StageWords {
    MsgId name = msgid("Stage");
    MsgId numbered = msgid("Stage {number}");
    MsgId of_all = msgid("Stage {number} of {total}");
    MsgId last = msgid("Final stage");
    MsgId cleared = msgid("Stage clear");
};

/// All that the core, the server and the screens know of a mode.
struct ModeDescriptor {
    MsgId title;
    StageWords stage;
    MsgId pitch;
    int final_stage = 0; ///< stages past it are endless; 0 when the mode has none
    Dealing dealing;
    std::optional<Vec2> objective; ///< where the horde marches, if not at the players
    bool is_mortal = true;
    bool is_practice = false; ///< it needs a server that allows cheats, pays nothing and is not saved
    ModeLobby lobby;
    ModeHud hud;
    std::unique_ptr<ModeRules> (*make_rules)() = nullptr;
};

} // namespace throng
