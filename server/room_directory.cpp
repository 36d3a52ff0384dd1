#include "server/room_directory.hpp"

#include "shared/base/text.hpp"

namespace throng {
namespace {

std::string random_code() {
    // No letters or digits that look alike.
    constexpr std::string_view alphabet = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    std::string code(8, ' ');
    for (char& letter : code) letter = alphabet[secure_random() % alphabet.size()];
    return code;
}

bool seats(const RoomEntry& entry, const PublicKey& profile) {
    return std::ranges::count(entry.profiles, profile) > 0;
}

bool plays(const RoomEntry& entry, const std::optional<RunSetup>& wanted) {
    return !wanted || entry.room.lobby().setup == *wanted;
}

} // namespace

std::variant<RoomEntry*, Farewell> RoomDirectory::find_room(const PublicKey& profile, const Login& login) {
    const auto first = [&](auto suits) -> RoomEntry* {
        const auto found = std::ranges::find_if(rooms, suits);
        return found == rooms.end() ? nullptr : &*found;
    };
    const auto has_space = [](const RoomEntry& entry) { return entry.profiles.size() < max_players; };

    if (const std::string code = lower_case(trimmed(login.room)); !code.empty()) {
        RoomEntry* named =
            first([&](const RoomEntry& entry) { return lower_case(entry.room.lobby().code) == code; });
        if (named && (has_space(*named) || seats(*named, profile))) return named;
        if (!login.returning) return named ? Farewell::RoomFull : Farewell::NoSuchRoom;
    }
    if (RoomEntry* own = first([&](const RoomEntry& entry) { return seats(entry, profile); })) return own;

    const RunSetup setup = login.setup.value_or(RunSetup{});
    if (setup.mode == Mode::Sandbox && !config_->cheats) return Farewell::CheatsOff;
    if (!fits_content(*content_, setup)) return Farewell::UnknownSetup;
    // A resumed run may have older content, in which the set-up means something else.
    const auto suits = [&](const RoomEntry& entry) {
        return has_space(entry) && plays(entry, login.setup) &&
               has_same_tables(entry.room.content(), *content_);
    };
    if (RoomEntry* waiting =
            first([&](const RoomEntry& entry) { return suits(entry) && !entry.room.match(); }))
        return waiting;
    if (std::ssize(rooms) < config_->max_rooms)
        return &rooms.emplace_back(RoomEntry{Room(random_code(), *config_, content_, setup)});
    if (RoomEntry* running = first(suits)) return running;
    if (RoomEntry* any = first(has_space)) return any;
    return config_->max_rooms == 1 ? Farewell::RoomFull : Farewell::ServerFull;
}

std::variant<RoomEntry*, Farewell> RoomDirectory::place(const PublicKey& profile, const Login& login) {
    const auto found = find_room(profile, login);
    if (RoomEntry* const* entry = std::get_if<RoomEntry*>(&found); entry && !seats(**entry, profile))
        (*entry)->profiles.push_back(profile);
    return found;
}

void RoomDirectory::resume(const Checkpoint& checkpoint) {
    RoomEntry& entry = rooms.emplace_back(RoomEntry{Room(*config_, checkpoint)});
    for (const std::optional<SeatHolder>& holder : checkpoint.seats)
        if (holder) entry.profiles.push_back(holder->profile);
}

} // namespace throng
