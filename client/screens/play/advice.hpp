#pragma once

#include "client/screens/play/play_context.hpp"

namespace throng::client {

/// What taking an offer would do to this build and this team.
struct Advice {
    std::string title;
    DefIndex replaced = no_def;
    std::optional<Build> after;
    Seat wanted_by = max_players; ///< a teammate for whom it completes something
    Ribbon ribbon;
    Description lines;

    /// For the command that takes it.
    int replaced_value() const { return replaced == no_def ? 0 : replaced + 1; }
};

/// Advice on a row of offers, which is worked out anew only when something that it rests on has changed.
class Adviser {
public:
    /// Call it in each frame, before reading the advice.
    void consider(const PlayContext& play, const std::vector<Offer>& offers);
    const Advice& operator[](std::size_t place) const { return advice_[place]; }
    std::span<const Advice> all() const { return advice_; }
    bool replaces_any() const;
    /// Each offer that needs room begins with the holding that would be least missed, and this moves on to
    /// the next.
    void replace_others(const PlayContext& play);

private:
    std::vector<Offer> offers_;
    std::array<Build, max_players> builds_;
    std::pair<int, std::size_t> gold_and_fixtures_;
    std::shared_ptr<const Translator> translator_;
    std::vector<Advice> advice_;
};

/// The stats beside the cards, and under them the advice on the one that has the focus.
void show_side_panels(PlayContext& play, Rect side, const Advice* advice);

} // namespace throng::client
