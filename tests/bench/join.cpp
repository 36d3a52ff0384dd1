#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/storage/profile.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/support/receipts.hpp"
#include "tests/support/rig.hpp"

#include <fmt/core.h>

#include <ctime>

namespace throng {
namespace {

constexpr int baseline_receipts = 10;
constexpr int joins = 41;

struct Joiner {
    std::shared_ptr<Profile> profile = std::make_shared<Profile>(Identity::generate());
    std::vector<double> wall_ms;
    std::vector<double> cpu_ms;
    std::vector<double> bytes;
    Seconds first_visit = 0;
};

/// From the first datagram until the lobby, on both ends, the store's thread included.
void join(Rig& rig, Joiner& joiner) {
    const std::clock_t cpu_started = std::clock();
    const Seconds started = steady_now();
    const RigClient& client = rig.connect({.profile = joiner.profile}, joiner.profile->identity());
    if (!rig.run_until([&] { return client.is(SessionState::Lobby); }, 600) ||
        client.session.lifetime_points() != joiner.profile->career().points)
        throw std::runtime_error("The join failed. " + client.session.failure().english());
    joiner.wall_ms.push_back((steady_now() - started) * 1000);
    joiner.cpu_ms.push_back(1000.0 * static_cast<double>(std::clock() - cpu_started) / CLOCKS_PER_SEC);
    joiner.bytes.push_back(
        static_cast<double>(client.session.stats().bytes_in + client.session.stats().bytes_out));
    rig.disconnect(client);
    rig.run_for(0.1);
}

/// A first visit with every upgrade bought, over a 150 ms link, until the run is on the screen. The link's
/// time is simulated, so the two ends' work is added to it.
Seconds first_visit_seconds(Rig& rig, const std::shared_ptr<Profile>& profile) {
    for (DefIndex upgrade = 0; upgrade < built_in_content()->permanents.size(); ++upgrade)
        profile->set_level(upgrade, built_in_content()->permanents[upgrade].levels);
    const Seconds started = rig.now() + steady_now();
    RigClient& client =
        rig.connect({.link = LinkConditions{.rtt_ms = 150}, .profile = profile}, profile->identity());
    rig.run_until([&] { return client.is(SessionState::Lobby); }, 600);
    client.session.choose(0, true);
    if (!rig.run_until([&] { return client.is(SessionState::Playing); }) ||
        client.session.entitlements().locked != profile->entitlements().locked)
        throw std::runtime_error("The first visit failed. " + client.session.failure().english());
    const Seconds took = rig.now() + steady_now() - started;
    const std::size_t runs_before = profile->receipts().size();
    client.session.send({Action::VoteRetire, 1});
    // With this run's receipt too, so that the joins which follow have nothing to exchange.
    if (!rig.run_until(
            [&] {
                return profile->receipts().size() > runs_before && client.session.has_exchanged_receipts();
            },
            600))
        throw std::runtime_error("The receipts were not exchanged. " + client.session.failure().english());
    rig.disconnect(client);
    return took;
}

} // namespace

Report bench_join(int receipts, bool listed) {
    const Identity issuer = Identity::generate();
    Rig rig(
        {.trust = listed ? TrustSetting::Listed : TrustSetting::All, .trusted_keys = {issuer.public_key()}});
    Joiner few;
    Joiner many;
    fmt::print(stderr, "Handing the server {} receipts\n", receipts);
    for (const auto& [joiner, count] : {std::pair{&few, baseline_receipts}, std::pair{&many, receipts}}) {
        joiner->profile->keep(sample_receipts(issuer, joiner->profile->identity().public_key(), count, 10));
        joiner->first_visit = first_visit_seconds(rig, joiner->profile);
    }
    // Restarted, so that nothing is left in its memory from the handing over.
    rig.server.emplace(rig.config);
    for (int round = 0; round < joins; ++round)
        for (Joiner* joiner : {&few, &many}) join(rig, *joiner);

    Report report{{"receipts", receipts},
                  {"baseline_receipts", baseline_receipts},
                  {"first_visit_s", many.first_visit},
                  {"baseline_first_visit_s", few.first_visit}};
    for (const auto& [name, samples] :
         {std::pair{"wall_ms", &Joiner::wall_ms}, std::pair{"cpu_ms", &Joiner::cpu_ms},
          std::pair{"bytes", &Joiner::bytes}}) {
        report[name] = percentile(many.*samples, 0.5);
        report[fmt::format("baseline_{}", name)] = percentile(few.*samples, 0.5);
    }
    return report;
}

} // namespace throng
