#include "shared/progress/receipt.hpp"

#include "shared/base/clock.hpp"
#include "shared/base/version.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/content/reactions.hpp"
#include "shared/math/hash.hpp"
#include "shared/progress/formats.hpp"
#include "shared/view/observe.hpp"

namespace throng {
namespace {

// Every danger and modifier together pay 13 points a stage, and the quickest stage takes 4 s.
constexpr std::int64_t most_points_per_stage = 30;
constexpr std::int64_t most_stages = 1000;
constexpr std::int64_t most_of_any_count = 1'000'000'000'000;
constexpr std::int64_t latest_date = 32'500'000'000; ///< the year 2999
constexpr std::size_t most_weapons_listed = 8;
constexpr std::size_t signature_characters = 2 * sizeof(Signature);

bool is_name(std::string_view text) {
    return !text.empty() && text.size() <= 60 &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-+") == std::string_view::npos;
}

bool is_within_bounds(const Receipt& receipt) {
    const auto in_range = [](std::int64_t value, std::int64_t most) { return value >= 0 && value <= most; };
    const auto are_names = [](const auto& list) { return std::ranges::all_of(list, is_name); };
    const auto is_count = [&](const auto& entry) {
        return is_name(entry.first) && in_range(entry.second, most_of_any_count);
    };
    const std::int64_t stages = receipt.count(Measure::Stages);
    return std::ranges::all_of(receipt.counts, is_count) && in_range(receipt.seconds, most_of_any_count) &&
           stages <= std::min(most_stages, receipt.seconds / least_seconds_per_stage) &&
           receipt.count(Measure::Points) <= stages * most_points_per_stage &&
           receipt.count(Measure::Runs) <= 1 && receipt.count(Measure::Wins) <= 1 &&
           in_range(receipt.sequence, most_of_any_count) && in_range(receipt.issued_at, latest_date) &&
           in_range(receipt.players, max_players) && are_names(receipt.modifiers) &&
           are_names(receipt.weapons) && are_names(receipt.earned) &&
           are_names(std::array<std::string_view, 6>{receipt.game_version, receipt.mode, receipt.map,
                                                     receipt.danger, receipt.character, receipt.outcome});
}

void fill_counts(Receipt& receipt, const World& world, const PlayerSummary& player) {
    const Tally& tally = player.tally;
    const auto set = [&](Measure measure, auto value) {
        receipt.counts[std::string(measure_names[index_of(measure)])] =
            static_cast<std::int64_t>(std::clamp<double>(value, 0, most_of_any_count));
    };
    const std::int64_t stages =
        std::min({std::int64_t{tally.stages_paid}, most_stages, receipt.seconds / least_seconds_per_stage});
    set(Measure::Stages, stages);
    set(Measure::Points, std::min<std::int64_t>(player.points, stages * most_points_per_stage));
    set(Measure::Kills, tally.kills);
    set(Measure::Elites, tally.elites);
    set(Measure::Damage, tally.total_damage());
    set(Measure::DamageTaken, tally.damage_taken);
    set(Measure::Revives, tally.revives);
    set(Measure::QuickTimes, tally.quick_times);
    set(Measure::Reactions, tally.reactions);
    set(Measure::Duets, tally.duets);
    set(Measure::Support, tally.support);
    set(Measure::Bells, tally.bells);
    set(Measure::Gaps, tally.gaps);
    set(Measure::Gifts, tally.gifts);
    set(Measure::Converts, tally.converts);
    for (const WeaponDamage& source : tally.damage)
        if (source.reaction != no_def)
            receipt.counts[found_name(world.content->reactions[source.reaction])] = 1;
    // A head start or a late join hands out the rest, so it counts only once a stage has been played.
    if (stages == 0) return;
    int items = 0;
    for (const Holding& held : player.build.items) items += held.level;
    set(Measure::Runs, 1);
    set(Measure::Stage, tally.stage_attended);
    set(Measure::Wins, world.run.won && tally.stage_attended >= world.descriptor->final_stage ? 1 : 0);
    set(Measure::Level, world.run.level);
    set(Measure::Bosses, tally.bosses);
    set(Measure::Gold, tally.gold_earned);
    set(Measure::Items, items);
    set(Measure::Forks,
        std::ranges::count_if(player.build.weapons, [](const Holding& held) { return held.fork != no_def; }));
    set(Measure::Curses, std::ranges::count_if(player.build.items, [&](const Holding& held) {
            return world.content->items[held.def].perk.is_curse();
        }));
    set(Measure::Weapons, player.build.weapons.size());
    set(Measure::Evolutions, std::ranges::count_if(player.build.weapons, [&](const Holding& held) {
            return world.content->weapons[held.def].recipe.has_value();
        }));
}

} // namespace

std::int64_t Receipt::count(Measure measure) const {
    const auto found = counts.find(measure_names[index_of(measure)]);
    return found == counts.end() ? 0 : found->second;
}

std::int64_t sequence_of(const World& world, Seat seat) {
    return 2 * world.players[seat].tally.stages_paid + (world.run.phase == Phase::Over ? 1 : 0);
}

Receipt draft_receipt(const World& world, Seat seat, const PublicKey& profile, std::uint64_t run) {
    const Content& content = *world.content;
    const RunSummary summary = summarise(world);
    const PlayerSummary& player = *std::ranges::find(summary.players, seat, &PlayerSummary::seat);
    Receipt receipt{.profile = profile,
                    .run = run,
                    .sequence = sequence_of(world, seat),
                    .issued_at = unix_now(),
                    .game_version = std::string(game_version()),
                    .modded = !is_built_in(content),
                    .mode = std::string(mode_names[index_of(world.setup.mode)]),
                    .map = world.map().id,
                    .danger = content.dangers[world.setup.danger].id,
                    .character = content.characters[player.build.character].id,
                    .players = std::ssize(summary.players),
                    .outcome = std::string(outcome_names[index_of(summary.outcome)]),
                    .seconds = world.time / ticks_per_second};
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (world.setup.modifiers >> i & 1) receipt.modifiers.push_back(content.modifiers[i].id);
    for (const Holding& held : player.build.weapons)
        if (receipt.weapons.size() < most_weapons_listed)
            receipt.weapons.push_back(content.weapons[held.def].id);
    fill_counts(receipt, world, player);
    return receipt;
}

SignedReceipt sign_receipt(Receipt receipt, const Identity& issuer) {
    receipt.issuer = issuer.public_key();
    std::string body = write_receipt_body(receipt);
    // Only a mod can open this much in one run; its challenges stay done by their counts.
    while (signature_characters + 1 + body.size() > max_receipt_bytes && !receipt.earned.empty()) {
        receipt.earned.pop_back();
        body = write_receipt_body(receipt);
    }
    const std::string text = to_hex(issuer.sign(bytes_of(body))) + " " + body;
    return {std::move(receipt), text, hash_bytes(text)};
}

std::optional<SignedReceipt> reopen_receipt(std::string_view text) {
    if (text.size() > max_receipt_bytes || text.find(' ') != signature_characters) return {};
    std::optional<Receipt> receipt = read_receipt_body(text.substr(signature_characters + 1));
    if (!receipt || !is_within_bounds(*receipt)) return {};
    return SignedReceipt{std::move(*receipt), std::string(text), hash_bytes(text)};
}

std::optional<SignedReceipt> open_receipt(std::string_view text, const PublicKey& profile) {
    std::optional<SignedReceipt> opened = reopen_receipt(text);
    Signature signature{};
    if (!opened || opened->receipt.profile != profile ||
        !from_hex(text.substr(0, signature_characters), signature) || !text.starts_with(to_hex(signature)))
        return {};
    const std::string_view body = text.substr(signature_characters + 1);
    // One spelling only, so that no number is read as other than it was written.
    if (write_receipt_body(opened->receipt) != body ||
        !verify(opened->receipt.issuer, bytes_of(body), signature))
        return {};
    return opened;
}

bool supersedes(const SignedReceipt& offered, const SignedReceipt& held) {
    return std::tie(offered.receipt.sequence, offered.receipt.issued_at, offered.text) >
           std::tie(held.receipt.sequence, held.receipt.issued_at, held.text);
}

} // namespace throng
