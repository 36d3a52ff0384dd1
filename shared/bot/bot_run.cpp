#include "shared/bot/bot_run.hpp"

#include "shared/content/builds.hpp"

namespace throng {
namespace {

/// It does only what the run would otherwise wait for.
void idle(const World& world, Seat seat, TickInput& input) {
    const Hand& hand = world.players[seat].kit.hand;
    if (!hand.cards.empty()) input.commands.push_back({seat, {Action::PickCard, 0, hand.serial}});
    if (world.run.phase == Phase::Shop || world.run.phase == Phase::Announce)
        input.commands.push_back({seat, {Action::Ready, 1}});
    if (world.run.phase == Phase::Triumph) input.commands.push_back({seat, {Action::VoteRetire, 1}});
}

/// It turns about between stages, so that it has the whole map ahead.
void drift(const World& world, Seat seat, TickInput& input) {
    constexpr std::array<Vec2, 4> directions{{{1, 0}, {0, 1}, {0.71f, 0.71f}, {0.71f, -0.71f}}};
    const bool is_fighting = world.run.phase == Phase::Combat;
    const float way = world.run.stage % 2 == 0 ? -1 : 1;
    input.frames[seat] =
        frame_of({directions[world.setup.seed % directions.size()] * (is_fighting ? way : 0)});
}

} // namespace

BotRun::BotRun(SharedContent content, const RunSetup& setup, std::vector<Join> team, Skill skill,
               const Habits& habits)
    : world(make_world(std::move(content), setup)), team_(std::move(team)), skill_(skill) {
    for (Seat seat = 0; seat < max_players; ++seat)
        bots_.emplace_back(setup.seed * max_players + seat, habits);
}

TickInput& BotRun::next_input() {
    input_.commands.clear();
    input_.joins.clear();
    if (world.tick == 0) input_.joins = team_;
    for (const Join& member : team_) {
        if (skill_ == Skill::Skilled)
            bots_[member.seat].play(world, member.seat, input_);
        else
            idle(world, member.seat, input_);
        if (skill_ == Skill::Drifting) drift(world, member.seat, input_);
    }
    return input_;
}

void BotRun::play_until(Tick tick) {
    while (world.run.phase != Phase::Over && world.tick < tick) advance();
}

std::vector<Join> team_for_seed(const Content& content, int players, std::uint64_t seed) {
    const std::size_t characters = content.characters.size();
    const std::uint64_t stride = 1 + seed / characters % std::max<std::size_t>(1, characters - 1);
    std::vector<Join> team;
    team.reserve(players);
    for (int seat = 0; seat < players; ++seat)
        team.push_back({static_cast<Seat>(seat), static_cast<DefIndex>((seed + seat * stride) % characters)});
    return team;
}

} // namespace throng
