#include "shared/text/stock_names.hpp"

namespace throng {
namespace {

// Translators: bots are named for trees.
constexpr std::array bot_names{msgid("Bot Ash"), msgid("Bot Birch"), msgid("Bot Cedar"),
                               msgid("Bot Dogwood")};

constexpr MsgId hosted_game = msgid("{name}'s game"), unnamed_profile = msgid("Profile {key}");
constexpr std::size_t key_digits = 4;

} // namespace

std::string bot_name(std::size_t seat) {
    return std::string(bot_names.at(seat).id);
}

std::string unnamed_profile_name(std::string_view key) {
    return tr_later(unnamed_profile, key.substr(0, key_digits)).english();
}

std::string hosted_game_name(std::string_view owner) {
    return tr_later(hosted_game, owner).english();
}

std::string shown_player_name(std::string_view name) {
    for (const MsgId& bot : bot_names)
        if (name == bot.id) return tr(bot);
    if (const std::string_view key = name.substr(name.rfind(' ') + 1); name == unnamed_profile_name(key))
        return tr(unnamed_profile, key);
    const std::string_view stem = name.substr(0, name.find_last_not_of(" 0123456789") + 1);
    for (const MsgId& stock : {unnamed_player, guest_player})
        if (stem == stock.id) return tr(stock).append(name.substr(stem.size()));
    return std::string(name);
}

std::string shown_server_name(std::string_view name) {
    if (const std::string ending = hosted_game_name(""); name.ends_with(ending))
        return tr(hosted_game, shown_player_name(name.substr(0, name.size() - ending.size())));
    return name == unnamed_server.id ? tr(unnamed_server) : std::string(name);
}

} // namespace throng
