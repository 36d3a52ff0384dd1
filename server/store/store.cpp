#include "server/store/store.hpp"

#include "shared/base/version.hpp"

#include <spdlog/spdlog.h>

namespace throng {
namespace {

constexpr auto retry_interval = std::chrono::seconds(2);

std::vector<PublicKey> insert_run(Database& database, const RunResult& result) {
    const RunSummary& run = result.summary;
    const Content& content = *result.content;
    const auto id = static_cast<std::int64_t>(result.run_id);
    std::string modifiers;
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (run.setup.modifiers >> i & 1)
            modifiers += (modifiers.empty() ? "" : " ") + content.modifiers[i].id;

    database.run("INSERT INTO runs (id, game_version, mode, map, danger, modifiers, seed, outcome, stage, "
                 "ticks, kills, cheated) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {id, game_version(), mode_names[index_of(run.setup.mode)], content.maps[run.setup.map].id,
                  content.dangers[run.setup.danger].id, modifiers, static_cast<std::int64_t>(run.setup.seed),
                  outcome_names[index_of(run.outcome)], run.stage, run.time, run.kills, run.cheated ? 1 : 0});
    std::vector<PublicKey> profiles;
    for (const PlayerSummary& player : run.players) {
        const PublicKey& profile = profiles.emplace_back(result.profiles[player.seat]);
        database.run("INSERT INTO run_players (run, profile, character, kills, damage, points) VALUES (?, ?, "
                     "?, ?, ?, ?)",
                     {id, profile, content.characters[player.build.character].id, player.tally.kills,
                      static_cast<std::int64_t>(player.tally.total_damage()), player.points});
    }
    return profiles;
}

} // namespace

Store::Store(const std::filesystem::path& file) : database_(file) {
    migrate(database_);
    worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Store::note_visit(const PublicKey& profile, std::string name) {
    submit([profile, name = std::move(name)](Database& database) {
        database.run("INSERT INTO profiles (key, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2, "
                     "last_seen = unixepoch()",
                     {profile, name});
        return std::vector{profile};
    });
}

void Store::record(RunResult result) {
    submit([result = std::move(result)](Database& database) { return insert_run(database, result); });
}

std::vector<Store::Total> Store::take_totals() {
    const std::lock_guard lock(mutex_);
    return std::exchange(totals_, {});
}

void Store::submit(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    wake_.notify_one();
}

bool Store::attempt(const Job& job) {
    try {
        std::vector<Total> totals;
        database_.transaction([&] {
            for (const PublicKey& profile : job(database_))
                totals.push_back(
                    {profile, database_.integer("SELECT total(points) FROM run_players WHERE profile = ?",
                                                {profile})});
        });
        const std::lock_guard lock(mutex_);
        totals_.insert(totals_.end(), totals.begin(), totals.end());
        return true;
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
        return false;
    }
}

void Store::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
        const Job& job = jobs_.front();
        lock.unlock();
        const bool done = attempt(job);
        lock.lock();
        if (done)
            jobs_.pop_front();
        else if (stop.stop_requested())
            return;
        else
            wake_.wait_for(lock, stop, retry_interval, [] { return false; });
    }
}

} // namespace throng
