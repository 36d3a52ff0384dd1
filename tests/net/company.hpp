#pragma once

#include "client/connection/chat.hpp"
#include "client/connection/room_query.hpp"
#include "client/connection/wording.hpp"
#include "shared/storage/profile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/udp.hpp"

namespace throng {

/// Connects, and waits until the server has let it in or refused it.
inline RigClient& knock(Rig& rig, const SessionOptions& options = {},
                        const Identity& identity = Identity::generate()) {
    RigClient& client = rig.connect(options, identity);
    REQUIRE(rig.run_until([&] { return !client.is(SessionState::Connecting); }));
    return client;
}

inline bool ends_with(Rig& rig, RigClient& client, DisconnectReason reason, Seconds patience = 2) {
    rig.run_until([&] { return client.is(SessionState::Failed); }, patience);
    return client.session.failure().english() == explain(reason);
}

inline bool is_refused(Rig& rig, DisconnectReason reason, const SessionOptions& options = {},
                       const Identity& identity = Identity::generate()) {
    return knock(rig, options, identity).session.failure().english() == explain(reason);
}

inline std::string code_of(const RigClient& client) {
    return client.session.lobby().code;
}

inline std::string last_chat(RigClient& client) {
    const auto& entries = client.session.chat().entries();
    return entries.empty() ? "" : entries.back().line.text;
}

/// The list, or else why there is none.
inline std::pair<std::optional<RoomList>, DisconnectReason>
browse(Rig& rig, const std::string& password = {}, const Identity& identity = Identity::generate()) {
    RoomQuery query({.server = {"127.0.0.1", rig.config.port},
                     .password = password,
                     .profile = std::make_shared<Profile>(identity)},
                    rig.now());
    REQUIRE(rig.run_until([&] {
        query.update(rig.now());
        return query.is_done();
    }));
    return {query.list, query.reason};
}

} // namespace throng
