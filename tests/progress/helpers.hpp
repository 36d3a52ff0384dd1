#pragma once

#include "client/connection/wording.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/storage/profile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/receipts.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/udp.hpp"

namespace throng {

/// A mod in which a wave lasts a second, cannot be lost, and pays two points.
inline std::filesystem::path write_quick_mod(const std::filesystem::path& folder) {
    write_file_atomically(folder / "mod" / "quick.toml", R"(
        [rules]
        combat_seconds_first = 1
        combat_seconds_last = 1
        marked_chance = 0
        [danger.0]
        reward = 2
        enemy_damage = 0)");
    return folder / "mod";
}

inline DefIndex upgrade_called(std::string_view id) {
    return find_def(built_in_content()->permanents, id);
}

inline bool was_told(RigClient& client, std::string_view part) {
    return std::ranges::any_of(client.session.take_notices(),
                               [&](const std::string& notice) { return mentions(notice, part); });
}

/// The sentence that `work` throws.
inline std::string failure_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "nothing failed";
}

inline std::shared_ptr<Profile> new_profile() {
    return std::make_shared<Profile>(Identity::generate());
}

/// Connects, and waits for the lobby or for the run in which it has a seat.
inline RigClient& visit(Rig& rig, const std::shared_ptr<Profile>& profile, SessionOptions options = {}) {
    options.profile = profile;
    RigClient& client = rig.connect(options, profile->identity());
    REQUIRE(rig.run_until([&] { return !client.is(SessionState::Connecting); }));
    REQUIRE(client.session.failure().empty());
    return client;
}

/// Lets the autopilot play until this many stages of the run have been cleared.
inline void clear_stages(Rig& rig, RigClient& client, int stages) {
    client.piloted = true;
    REQUIRE(rig.run_until(
        [&] {
            if (!client.is(SessionState::Playing)) return false;
            const RunView& run = client.session.scene().run;
            return run.stage == stages && run.phase == Phase::Clear;
        },
        200));
    client.piloted = false;
    rig.run_for(0.2);
}

inline void retire(Rig& rig, RigClient& client) {
    client.piloted = false;
    client.session.send({Action::VoteRetire, 1});
    REQUIRE(rig.run_until([&] { return client.session.results().has_value(); }));
    rig.run_for(0.2);
}

} // namespace throng
