#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/entitlements.hpp"
#include <string>

namespace throng {

/// Something that a server tells a player. The client puts it into words.
struct Notice {
    enum class Code : std::uint8_t {
        Locked, ///< `unlock` is
        CheatsOff,
        CannotSave,
        RoomIsSlow,
        Reloaded,
        ReloadedForNextRun,
        NotAdmin,     ///< `subject` is the start of the player's key
        ReloadFailed, ///< `subject` is the loader's first complaint

        NoLongerRanked,
        // For the chat.
        ClosingAfterRun,
        Closing,
        ChatTooFast,
        Muted,
        ModsChanged,

        // For the chat too, about the player whom `subject` names.
        Joined,
        Watching,
        Returned,
        Away,
        Left,
        Removed,
        Renamed, ///< and `other` is the new name
        Count
    };

    Code code = Code::Locked;
    std::string subject;
    Unlock unlock;
    std::string other;
    THRONG_FIELDS(code, subject, unlock, other)
};

} // namespace throng
