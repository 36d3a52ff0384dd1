#include "client/connection/session_parts.hpp"

// What a session does with each message from its server.

namespace throng {
namespace {

/// It leaves room to add the points that are still to come.
constexpr std::int64_t most_points = std::int64_t{1} << 62;

void require(bool holds) {
    if (!holds) throw ProtocolError("something that its content does not have");
}

} // namespace

void Session::Parts::handle(Welcome& welcome) {
    require(std::ranges::adjacent_find(welcome.seats, std::greater_equal{}) == welcome.seats.end() &&
            (welcome.seats.empty() ? options.seats == 0 : welcome.seats.back() < max_players));
    require(!welcomed || link->seconds_left());
    seats = welcome.seats;
    if (welcomed) ++stats.reconnects;
    link->established();
    has_seen_lobby |= !welcome.in_run;
    if (!welcome.in_run && options.profile->held_seat() == options.server) hold_seat(false);
    if (seats.empty() && !welcome.lobby.is_in_run) log.reset();
    if (!welcome.in_run && run && !results) {
        notify(tr("The run ended while you were away; you keep what it paid."));
        run.reset();
        resuming = false;
    }
    handle(welcome.lobby);
    welcomed = true;
    mods = {};
    options.profile->set_content(content);
    view.follows = seats.empty() ? lobby.leader : seats.front();
    send(view);
}

void Session::Parts::take_content(SharedContent fresh) {
    if (welcomed && !has_same_tables(*content, *fresh)) forget_tables();
    content = std::move(fresh);
    options.profile->set_content(content);
}

void Session::Parts::handle(ModList& list) {
    require(list.mods.size() <= max_mods);
    for (auto& [mod, is_fixed] : list.mods)
        for (std::string* text : {&mod.name, &mod.version, &mod.about})
            *text = clean_text(*text, max_about_bytes);
    mods = std::move(list);
}

void Session::Parts::handle(const CommandReply& reply) {
    if (commands_unanswered == 0) throw ProtocolError("a reply that nobody asked for");
    --commands_unanswered;
    replies.push_back(lines_of(reply));
}

/// Whatever has been received so far refers to the old tables by position. The lobby and the entitlements
/// are sent again.
void Session::Parts::forget_tables() {
    run.reset();
    log.reset();
    setup = {};
    run_id = 0;
    resuming = false;
    results.reset();
    kits = {};
    scene = {};
    events.clear();
    entitlements = {.points = entitlements.points};
    has_seen_lobby = true;
    lobby.setup = {.mode = lobby.setup.mode};
    for (LobbySeat& other : lobby.seats) other.character = 0;
}

void Session::Parts::handle(Lobby& update) {
    require(update.leader < max_players && fits_content(*content, update.setup));
    update.server_name = clean_text(update.server_name, max_server_name_characters);
    update.code = clean_text(update.code, max_name_characters);
    for (LobbySeat& other : update.seats) {
        require(other.character < content->characters.size());
        other.name = clean_text(other.name, max_name_characters);
    }
    lobby = std::move(update);
}

void Session::Parts::handle(Entitlements& update) {
    require(welcomed && update.points >= 0 && update.points <= most_points &&
            update.levels.size() == content->permanents.size());
    for (const Unlock& unlock : update.locked) require(challenge_for(*content, unlock) != nullptr);
    entitlements = std::move(update);
    settle_entitlements();
}

void Session::Parts::settle_entitlements() {
    if (!receipt_sync->has_sent_essentials() || !std::exchange(awaits_entitlements, false)) return;
    knows_entitlements = true;
    if (entitlements.levels != levels_of(*content, allocation_sent))
        notify(
            tr(receipt_sync->meets_list()
                   ? msgid("This server trusts only servers that it lists, so you have fewer upgrades on "
                           "this visit: it counts {counted} of your {points} points, and they cost {cost}.")
                   : msgid("This server counts differently, so you have fewer upgrades on this visit: it "
                           "counts {counted} of your {points} points, and they cost {cost}."),
               entitlements.points, options.profile->career().points,
               cost_of(*content, levels_of(*content, allocation_sent))));
}

void Session::Parts::handle(const ReceiptDigest& digest) {
    receipt_sync->receive(digest);
}

void Session::Parts::handle(const Inventory& inventory) {
    receipt_sync->receive(inventory);
}

void Session::Parts::handle(const Receipts& receipts) {
    const bool was_cut_short = receipt_sync->was_cut_short();
    receipt_sync->receive(receipts, updated_at);
    if (receipt_sync->was_cut_short() != was_cut_short)
        notify(tr("This server cannot store your runs from elsewhere, so not all of them count here."));
    // No newer entitlements may follow.
    if (receipts.refuses_offers && !entitlements.levels.empty()) settle_entitlements();
}

void Session::Parts::handle(const RunStart& start) {
    require(welcomed && fits_content(*content, start.setup));
    if (!log || start.run_id != run_id) log.emplace(seats.empty());
    setup = start.setup;
    has_declared_autopilot = false;
    if (seats.empty()) {
        run_id = start.run_id;
        run.reset();
        return results.reset();
    }
    resuming = start.run_id == run_id && (resuming || is_running());
    if (resuming && run->started()) fill_scene();
    if (!resuming) kits = {};
    if (!descriptor_of(start.setup.mode).is_practice) hold_seat(true);
    run_id = start.run_id;
    if (allowance) allowance->note_run(run_id);
    run.emplace(content, start, seats);
    knows_kits = false;
    results.reset();
    if (is_away) send(SetAway{true});
}

void Session::Parts::handle(const LogStart& start) {
    require(log.has_value());
    if (seats.empty() && start.rules_version != rules_version)
        throw LinkClosed(DisconnectReason::OtherVersion, explain(DisconnectReason::OtherVersion));
    log->receive(start, content);
}

void Session::Parts::handle(const LogBytes& part) {
    require(log.has_value());
    log->receive(part);
}

void Session::Parts::handle(KitUpdate& update) {
    require(welcomed && update.seat < max_players && fits_content(*content, update.kit));
    kits[update.seat] = std::move(update.kit);
    knows_kits |= update.seat == max_players - 1; // the first batch has every seat, in order
}

void Session::Parts::handle(const Announcements& news) {
    for (const Event& event : news.events) {
        require(welcomed && fits_content(*content, event));
        events.push_back(event);
    }
}

void Session::Parts::handle(RunSummary& summary) {
    require(welcomed && fits_content(*content, summary.setup) && summary.players.size() <= max_players &&
            summary.last_fall.victim < max_players &&
            (summary.last_fall.enemy == no_def || summary.last_fall.enemy < content->enemies.size()));
    for (const PlayerSummary& player : summary.players) {
        require(player.seat < max_players && fits_content(*content, Kit{player.build}) &&
                fits_content(*content, player.tally));
    }
    results = std::move(summary);
    resuming = false;
    hold_seat(false);
}

void Session::Parts::handle(ChatLine& line) {
    chat.hear(std::move(line), updated_at);
}

void Session::Parts::handle(BanTerms& terms) {
    ban = std::move(terms);
}

// The fetcher has taken these.
void Session::Parts::handle(const ContentOffer&) {}

void Session::Parts::handle(const ContentPiece&) {}

void Session::Parts::handle(const RoomList&) {
    throw ProtocolError("a room list that nobody asked for");
}

void Session::Parts::handle(const BoardList&) {
    throw ProtocolError("boards that nobody asked for");
}

void Session::Parts::handle(const AskLog&) {
    throw ProtocolError("a request out of turn");
}

void Session::Parts::handle(const Elsewhere& advice) try {
    elsewhere = parse_address(advice.hub);
} catch (const UsageError&) {
    throw ProtocolError("an address that is none");
}

void Session::Parts::handle(const Notice& notice) {
    if (notice.code == Notice::Code::CannotSave && options.own_server)
        return; // the game names the cause itself
    std::string sentence = explain(*content, notice);
    if (notice.code < Notice::Code::ClosingAfterRun) return notify(std::move(sentence));
    const bool is_from_host = notice.code <= Notice::Code::Closing;
    chat.hear(
        {.kind = is_from_host ? ChatLine::Kind::Host : ChatLine::Kind::News, .text = std::move(sentence)},
        updated_at);
}

void Session::Parts::receive(Channel channel, ByteView bytes, Seconds now) {
    if (channel == Channel::Reliable)
        fetcher->receive(bytes, now);
    else if (run && !link->seconds_left())
        run->receive(bytes, now, stats, events);
}

} // namespace throng
