#include "server/rooms/room.hpp"
#include "shared/base/log.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/base/text.hpp"
#include "shared/content/builds.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/setup.hpp"

namespace throng {

void Room::read(const IncomingMessage& incoming) {
    if (const auto* arrival = std::get_if<Arrival>(&incoming.content)) return admit(incoming.from, *arrival);
    if (const auto* news = std::get_if<NewContent>(&incoming.content))
        return take_content(incoming.from, *news);
    if (const auto* keyframe = std::get_if<PackedKeyframe>(&incoming.content); keyframe && run_)
        run_->receive(*keyframe);
    Member* member = roster_.member_on(incoming.from);
    if (!member) return;
    std::visit(Overloaded{[](const Arrival&) {}, [](const NewContent&) {}, [](const PackedKeyframe&) {},
                          [&](const Departure&) { depart(*member); },
                          [&](const RoundTrip& trip) { roster_.note_round_trip(*member, trip.milliseconds); },
                          [&](const Career& career) {
                              roster_.credit_of(*member).career = career;
                              member->knows_entitlements = false;
                          },
                          [&](const ClientMessage& message) { handle(*member, message); },
                          [&](const InputPacket& packet) {
                              if (run_) run_->receive(member->connection, packet, outbox);
                          }},
               incoming.content);
}

void Room::handle(Member& member, const ClientMessage& message) {
    if (!std::holds_alternative<SetView>(message)) member.active_at = now();
    const bool leads = member.drives(lobby().leader);
    const Overloaded handler{
        [&](const Say& speech) { say(member, speech.text); },
        [&](const SetName& request) { rename(member, request.name); },
        [&](const SetAway& request) {
            if (run_ && run_->set_away(member.connection, request.is_away) && member.chat.allows(now()))
                broadcast(Notice{request.is_away ? Notice::Code::Away : Notice::Code::Returned, member.name});
        },
        [&](const Choose& choice) { choose(member, choice); },
        [&](const Allocate& request) {
            roster_.credit_of(member).allocation = request.allocation;
            member.knows_entitlements = false;
        },
        [&](const SetView& view) {
            member.view = view;
            if (run_) run_->set_view(member.connection, view);
        },
        [&](const SeatCommand& order) {
            const Action action = order.command.action;
            const bool allowed = !is_server_only(action) && (lobby().cheats_allowed || !is_cheat(action));
            if (allowed && member.drives(order.seat) && is_playing(order.seat)) run_->order(order);
        },
        [&](const ReloadContent&) {
            if ((lobby().cheats_allowed && !member.seats.empty()) || member.profile == config().owner)
                request_content({member.connection});
        },
        [&](const ChooseMods& request) {
            if (leads && !run_ && request.ids.size() <= max_mods)
                request_content({member.connection, request.ids});
        },
        [&](const AskPiece& request) { content_feed_.ask(member.connection, request, outbox); },
        [&](const HasContent&) { content_feed_.confirm(member.connection); },
        [&](const Configure& request) {
            if (leads) configure(member, request.setup);
        },
        [&](const Kick& request) {
            if (leads && request.profile != member.profile) kick(request.profile);
        },
        [&](const SetBot& request) {
            if (leads) set_bot(request);
        },
        [&](const SetPrivate& request) {
            if (leads) roster_.lobby.is_private = request.is_private;
        },
        [&](const AllowSpectators& request) {
            if (leads) allow_spectators(request.allows);
        },
        [&](const DeclareAutopilot&) {
            if (is_playing(member)) run_->note_autopilot();
        },
        [&](const AskKeyframe&) {
            if (run_ && member.seats.empty() && run_->is_attached(member.connection) &&
                member.chat.allows(now()))
                run_->feed(member.connection, true);
        },
        // These are the server's and the store's.
        [](const Login&) {}, [](const Browse&) {}, [](const AskInventory&) {}, [](const SyncBatch&) {},
        [](const LogBytes&) {}, [](const AdminCommand&) {}};
    std::visit(handler, message);
}

void Room::choose(const Member& member, const Choose& choice) {
    if (!member.drives(choice.seat) || is_playing(choice.seat) ||
        choice.character >= content_->characters.size())
        return;
    if (lobby().setup.contest) return void(roster_.lobby.seats[choice.seat].ready = choice.ready);
    if (!roster_.entitlements_at(*content_, choice.seat).allows(UnlockKind::Character, choice.character))
        return outbox.send(member.connection, Notice{.code = Notice::Code::Locked,
                                                     .unlock = {UnlockKind::Character, choice.character}});
    roster_.lobby.seats[choice.seat].character = choice.character;
    roster_.lobby.seats[choice.seat].ready = choice.ready;
}

void Room::configure(const Member& leader, const RunSetup& setup) {
    if (run_ || setup == lobby().setup || !fits_content(*content_, setup)) return;
    if (!setup.contest && descriptor_of(setup.mode).is_practice && !lobby().cheats_allowed)
        return outbox.send(leader.connection, Notice{Notice::Code::CheatsOff});
    if (const auto locked = roster_.locked_for_all(*content_, setup))
        return outbox.send(leader.connection, Notice{.code = Notice::Code::Locked, .unlock = *locked});
    const bool had_contest = bool(std::exchange(roster_.lobby.setup, setup).contest);
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (setup.contest && lobby().seats[seat].bot) evict(seat);
        if (had_contest) roster_.lobby.seats[seat].character = 0; // the contest's may be locked
    }
    follow_contest();
    roster_.unready_people();
}

void Room::set_bot(const SetBot& request) {
    if (request.seat >= max_players) return;
    const LobbySeat& seat = lobby().seats[request.seat];
    if (seat.bot && !request.present) evict(request.seat);
    if (!seat.taken && request.present && !lobby().setup.contest) roster_.add_bot(*content_, request.seat);
}

void Room::say(Member& member, std::string_view text) {
    const std::string clean = clean_text(text, max_chat_characters);
    if (clean.empty() || member.seats.empty()) return;
    if (!member.chat.allows(now())) return outbox.send(member.connection, Notice{Notice::Code::ChatTooFast});
    broadcast(ChatLine{ChatLine::Kind::Player, member.seats.front(), member.profile, member.name, clean});
}

/// Everyone is told, so that nobody can speak under another's name unnoticed.
void Room::rename(Member& member, std::string_view typed) {
    const std::string name = clean_text(typed, max_name_characters);
    if (name.empty() || name == member.name) return;
    if (!member.chat.allows(now())) return outbox.send(member.connection, Notice{Notice::Code::ChatTooFast});
    log_info("\"{}\" ({}) is now \"{}\"", member.name, short_key(member.profile), name);
    broadcast(Notice{.code = Notice::Code::Renamed, .subject = member.name, .other = name});
    roster_.rename(member, name);
    outbox.new_names.emplace_back(member.profile, name);
}

} // namespace throng
