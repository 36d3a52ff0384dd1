#pragma once

#include "shared/sim/state/world.hpp"

// Every choice between cards: levels, forks, augments, chests, the bell's reward and gifts.

namespace throng {

/// Replaces cards that the build can no longer take, and deals when a choice is waiting.
void refresh_hand(World& world, Player& player);
void queue_draft(World& world, Player& player, Draft draft);
/// PickCard, BanishCard, RerollCards, SkipCards and PassCard.
void use_hand(World& world, Player& player, const Command& command);
/// GiveGold and GiveItem. An item comes as a card, which the teammate can send back.
void give(World& world, Player& player, const Command& command);

} // namespace throng
