#include "client/visit/couch.hpp"

#include "client/visit/shared_view.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/builds.hpp"
#include "shared/storage/profile.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/format.h>

namespace throng::client {
namespace {

bool holds_seat_for(const Lobby& lobby, const PublicKey& key) {
    return std::ranges::any_of(lobby.seats, [&](const LobbySeat& seat) {
        return seat.has_person() && !seat.connected && seat.profile == key;
    });
}

} // namespace

DefIndex open_character(const Session& session, std::string_view id) {
    const DefIndex chosen = find_def(session.content()->characters, id);
    return chosen == no_def || !session.entitlements().allows(UnlockKind::Character, chosen) ? 0 : chosen;
}

Couch::Couch(const Options& options, const Settings& settings, std::shared_ptr<Profile> owner)
    : options_(&options), settings_(&settings), owner_(std::move(owner)),
      own_keys_(keys_played_here(options.data_dir, owner_->identity())) {}

bool Couch::is_in_use(const PublicKey& key) const {
    return std::ranges::any_of(companions, [&](const Companion& other) {
        return other.profile && other.profile->identity().public_key() == key;
    });
}

std::vector<LocalProfile> Couch::free_profiles() const {
    std::vector<LocalProfile> profiles = local_profiles(options_->data_dir, owner_->identity().public_key());
    std::erase_if(profiles,
                  [&](const LocalProfile& profile) { return is_in_use(profile.identity.public_key()); });
    return profiles;
}

void Couch::take_profile(Companion& companion, const LocalProfile& profile) try {
    const std::string name = profile.label();
    companion.profile =
        std::make_shared<Profile>(options_->data_dir, profile.identity, name, options_->threading);
    companion.profile->write(); // so that the next to join sees the name
    companion.name = name;
    companion.is_guest = false;
    companion.session.reset();
    if (const std::vector<const Receipt*> runs = companion.profile->history(); !runs.empty())
        companion.character = runs.front()->character;
} catch (const std::runtime_error& error) {
    news.push_back(tr("{cause} The new player is a guest meanwhile.", sentence_of(error)));
    take_guest_profile(companion);
}

void Couch::take_new_profile(Companion& companion) try {
    const std::vector<LocalProfile> others =
        local_profiles(options_->data_dir, owner_->identity().public_key());
    std::string name;
    for (int number = 2; name.empty() || std::ranges::count(others, name, &LocalProfile::name) > 0; ++number)
        name = fmt::format("{} {}", unnamed_player.id, number);
    const Identity identity = make_local_profile(options_->data_dir);
    own_keys_.push_back(identity.public_key());
    take_profile(companion, {identity, name});
} catch (const std::runtime_error& error) {
    news.push_back(tr("{cause} The new player is a guest meanwhile.", sentence_of(error)));
    take_guest_profile(companion);
}

void Couch::take_guest_profile(Companion& companion, const Identity& guest) {
    companion.profile = std::make_shared<Profile>(guest);
    companion.name = guest_player.id;
    companion.is_guest = true;
    companion.session.reset();
}

void Couch::take_guest_profile(Companion& companion) {
    if (companion.is_guest) return;
    for (const Identity& guest : guests_of(owner_->identity()))
        if (!is_in_use(guest.public_key())) return take_guest_profile(companion, guest);
}

void Couch::rename(Companion& companion, const std::string& name) {
    companion.name = clean_text(name, max_name_characters);
    companion.profile->set_name(companion.name);
    companion.session->rename(companion.name);
}

/// One whose seat is being held comes first, and then those who have played here longest.
void Couch::take_first_profile(Companion& companion, const Lobby& lobby) {
    const std::vector<LocalProfile> profiles = free_profiles();
    for (const LocalProfile& profile : profiles)
        if (holds_seat_for(lobby, profile.identity.public_key())) return take_profile(companion, profile);
    for (const Identity& guest : guests_of(owner_->identity()))
        if (holds_seat_for(lobby, guest.public_key()) && !is_in_use(guest.public_key()))
            return take_guest_profile(companion, guest);
    if (profiles.empty() || profiles.front().name.empty()) return take_new_profile(companion);
    take_profile(companion, profiles.front());
}

bool Couch::has_room(const Lobby& lobby) const {
    const auto is_open = [&](const LobbySeat& seat) {
        return (!seat.has_person() && !(lobby.is_in_run && lobby.setup.contest)) ||
               (!seat.connected && std::ranges::count(own_keys_, seat.profile) > 0);
    };
    // By this lobby alone, since it may show a seat before or after its owner's session has heard of it.
    const auto needs_seat = [&](const Companion& companion) {
        return !companion.profile || std::ranges::none_of(lobby.seats, [&](const LobbySeat& seat) {
            return seat.connected && seat.profile == companion.profile->identity().public_key();
        });
    };
    return companions.size() + 1 < max_players &&
           std::ranges::count_if(lobby.seats, is_open) > std::ranges::count_if(companions, needs_seat);
}

Companion& Couch::add() {
    Companion& companion = companions.emplace_back(
        Companion{++last_id_, std::make_shared<Input>(settings_->bindings, Device::Pad)});
    if (options_->autopilot)
        companion.pilot.emplace(1 + last_id_).wait_for_players = options_->wait_for_players;
    return companion;
}

void Couch::hear_pads(const Session& first, Input& input) {
    const auto give = [&](int pad, bool has_knocked) {
        const auto waiting =
            std::ranges::find_if(companions, [](const Companion& other) { return !other.input->has_pad(); });
        if (waiting == companions.end() && (!has_knocked || !has_room(first.lobby()))) {
            if (has_knocked) news.emplace_back(tr("There is no seat for another player."));
            return;
        }
        Companion& companion = waiting == companions.end() ? add() : *waiting;
        input.lend(pad, companion.input);
        companion.has_had_pad = true;
    };
    if (!std::exchange(has_begun_, true)) {
        for (int seat = 1; seat < options_->seats; ++seat) add();
        // From the last, since the first player keeps any that is left over.
        const std::vector<int> pads = input.free_pads();
        for (auto pad = pads.rbegin(); pad != pads.rend(); ++pad) give(*pad, false);
        return;
    }
    for (const int pad : input.free_pads())
        if (input.has_knocked(pad) || input.is_new(pad)) give(pad, input.has_knocked(pad));
}

void Couch::connect(Companion& companion, const Session& first, Seconds now) {
    SessionOptions options = first.options_for_room();
    options.name = companion.name;
    options.profile = companion.profile;
    options.has_bodies = false;
    // The first player has vouched for it.
    if (!options.own_server && companion.profile->known_server(options.server) != first.server_key())
        companion.profile->remember_server(options.server, first.server_key().value());
    companion.session = std::make_shared<Session>(options, companion.profile->identity(), now);
    companion.has_arrived = false;
}

void Couch::play(Companion& companion, Session& first, const Frame& frame) {
    Session& session = *companion.session;
    const bool is_playing = session.state() == SessionState::Playing,
               has_pad = companion.input->has_pad() || companion.pilot;
    Controls controls = companion.steering.take(*companion.input);
    if (companion.pilot && frame.lets_pilots_play)
        controls = companion.pilot->drive(session, session.seat(), first, frame.now);
    if (is_playing && first.state() == SessionState::Playing)
        controls.move = tethered(controls.move, strain_on(first.scene(), session.seat(), frame.view_half));
    session.set_away(frame.is_away || !has_pad);
    session.update(frame.now, controls);
    session.take_events();
    session.take_notices(); // the first player gets them too

    const std::pair wanted(session.run_id(), settings_->quick_time_events);
    if (is_playing && std::exchange(companion.told_quick_time, wanted) != wanted)
        session.send({Action::QuickTimeEvents, wanted.second});
    if (session.state() == SessionState::Lobby) {
        const Lobby& lobby = session.lobby();
        const bool is_ready = lobby.seats[session.seat()].ready;
        // One press takes a player into a run that is under way.
        if (!companion.has_arrived)
            session.choose(open_character(session, companion.character), lobby.is_in_run);
        // A seat that waits for its first pad keeps nobody waiting.
        if (!has_pad && !is_ready && lobby.seats[first.seat()].ready && frame.now >= companion.next_choice) {
            session.choose(open_character(session, companion.character), true);
            companion.next_choice = frame.now + 1;
        }
        companion.leaves |= !has_pad && companion.has_had_pad && !session.results();
    }
    companion.has_arrived |= session.state() != SessionState::Connecting;
    if (session.state() != SessionState::Failed) return;
    news.push_back(
        tr("{name} is not in the game. {cause}", shown_player_name(companion.name), session.failure()));
    companion.leaves = true;
}

void Couch::update(Session& first, Input& input, const Frame& frame) {
    const bool is_seated = (first.state() == SessionState::Lobby || first.state() == SessionState::Playing) &&
                           !first.is_spectator();
    if (is_seated) hear_pads(first, input);
    std::vector<std::weak_ptr<const Session>> sessions;
    for (Companion& companion : companions) {
        if (!companion.profile) take_first_profile(companion, first.lobby());
        if (!companion.session && is_seated) connect(companion, first, frame.now);
        if (companion.session) play(companion, first, frame);
        if (options_->threading == Threading::Polled) companion.profile->write();
        sessions.push_back(companion.session);
    }
    first.share_screen_with(std::move(sessions));
    companions.remove_if([](const Companion& companion) { return companion.leaves; });
}

void Couch::keep_alive(Seconds now) {
    for (Companion& companion : companions)
        if (companion.session) companion.session->update(now, {});
}

} // namespace throng::client
