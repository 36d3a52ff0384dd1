#include "client/connection/session_parts.hpp"

// What a player asks of the server.

namespace throng {

void Session::declare_autopilot() {
    if (parts_->setup.contest && !std::exchange(parts_->has_declared_autopilot, true))
        parts_->send(DeclareAutopilot{});
}

void Session::allow_spectators(bool allows) {
    parts_->send(AllowSpectators{allows});
}

void Session::set_away(bool is_away) {
    if (std::exchange(parts_->is_away, is_away) != is_away && parts_->run) parts_->send(SetAway{is_away});
}

void Session::rename(std::string_view name) {
    parts_->send(SetName{parts_->options.name = name});
}

void Session::say(std::string_view text) {
    const std::string line = clean_text(text, max_chat_characters);
    if (!line.starts_with('/')) return parts_->send(Say{line});
    ++parts_->commands_unanswered;
    parts_->send(AdminCommand{line.substr(1)});
}

void Session::choose_mods(std::vector<std::string> ids) {
    parts_->send(ChooseMods{std::move(ids)});
}

void Session::set_private(bool is_private) {
    parts_->send(SetPrivate{is_private});
}

void Session::set_bot(Seat seat, bool present) {
    parts_->send(SetBot{seat, present});
}

void Session::kick(const PublicKey& profile) {
    parts_->send(Kick{profile});
}

void Session::choose(Seat own, DefIndex character, bool ready) {
    parts_->send(Choose{character, ready, own});
}

void Session::configure(const RunSetup& setup) {
    parts_->send(Configure{setup});
}

void Session::reload_content() {
    parts_->send(ReloadContent{});
}

void Session::send(Seat own, const Command& command) {
    parts_->send(SeatCommand{own, command});
}

} // namespace throng
