#pragma once

#include "client/screens/screen.hpp"
#include <deque>

namespace throng::client {

/// Tells the player, and standard error, of whatever is not being saved or was saved and is not being used.
class Troubles {
public:
    /// Gives the context its profile: if need be, one with what can be read, which saves nothing. It also
    /// looks over the database of saved runs.
    void open_storage(Context& context);

    /// As `Context::take_up_profile`. Even if it throws, the context has the profile whose key is in place.
    void take_up_profile(Context& context, const std::filesystem::path& file);

    /// At once, in a corner.
    static void mention(Context& context, const Sentence& sentence);
    /// As a notice, when the player is next at the title screen.
    void report(const MsgId& title, Sentence sentence, std::optional<Remedy> remedy = {});
    /// Call between frames.
    void show(Context& context);

private:
    struct Notice {
        MsgId title;
        Sentence sentence;
        std::optional<Remedy> remedy;
        bool is_mentioned = false;
    };

    void open_profile(Context& context);
    void open_unsaved_profile(Context& context, const std::runtime_error& cause);
    /// `work` returns what it did.
    Remedy remedy(std::string label, std::function<Sentence()> work, bool reopens_profile);

    std::deque<Notice> notices_;
};

} // namespace throng::client
