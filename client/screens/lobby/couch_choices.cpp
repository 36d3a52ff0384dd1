#include "client/screens/lobby/lobby.hpp"

#include "client/screens/progress/progress.hpp"
#include "client/ui/cards.hpp"
#include "shared/text/stock_names.hpp"

namespace throng::client {
namespace {

constexpr ListShape profile_buttons{.height = height::small, .least_width = 140, .gap = space::snug};

void step_character(Context& context, const LocalPlayer& player, int step) {
    const std::vector<CharacterDef>& characters = player.session.content()->characters;
    std::string& chosen = player.companion ? player.companion->character : context.settings.character;
    std::size_t next = open_character(player.session, chosen);
    for (std::size_t tries = 0; tries < characters.size(); ++tries) {
        next = (next + characters.size() + step) % characters.size();
        if (player.session.entitlements().allows(UnlockKind::Character, next)) break;
    }
    chosen = characters[next].id;
    player.session.choose(static_cast<DefIndex>(next), false);
}

} // namespace

void CouchChoices::rename(Context& context, const LocalPlayer& player, Rect rect) {
    Ui& ui = player.ui;
    ui.enter("rename", "name");
    if (ui.view_age() == 0) ui.type_at_once("name");
    const bool is_done = ui.text_field("name", rect.cut_top(height::row, space::snug), tr("Name"), *new_name,
                                       max_name_characters) ||
                         ui.button("done", rect.cut_top(height::small), tr("Done"), Ui::Style::Primary);
    if (is_done && !new_name->empty()) context.visit->couch().rename(*player.companion, *new_name);
    if (is_done || ui.back()) new_name.reset();
}

void CouchChoices::choose_profile(Context& context, const LocalPlayer& player, Rect rect) {
    static constexpr std::array others{msgid("Rename"), msgid("New profile"), guest_player};
    Ui& ui = player.ui;
    Couch& couch = context.visit->couch();
    Companion& companion = *player.companion;
    ui.enter("profiles", "profile 0");
    context.canvas.text(rect.cut_top(height::chip, space::hair),
                        companion.is_guest
                            ? tr("A guest's points are not kept here.")
                            : tr_n("{name} has {count} point.", "{name} has {count} points.",
                                   companion.profile->career().points, shown_player_name(companion.name)),
                        Font::Small, muted);
    std::optional<std::size_t> chosen;
    ui.list("profiles", rect, others.size() + profiles->size(), profile_buttons,
            [&](std::size_t i, Rect place) {
                if (ui.button(fmt::format("profile {}", i), place,
                              i < others.size() ? tr(others[i])
                                                : shown_player_name((*profiles)[i - others.size()].label())))
                    chosen = i;
            });
    if (chosen == 0U) new_name = companion.name;
    if (chosen == 1U) couch.take_new_profile(companion);
    if (chosen == 2U) couch.take_guest_profile(companion);
    if (chosen >= others.size()) couch.take_profile(companion, (*profiles)[*chosen - others.size()]);
    if (chosen || ui.back()) profiles.reset();
}

void CouchChoices::show(Context& context, const LocalPlayer& player, Rect rect) {
    Ui& ui = player.ui;
    Companion* companion = player.companion;
    const Content& content = *player.session.content();
    const Lobby& lobby = player.session.lobby();
    const LobbySeat& mine = lobby.seats[player.session.seat()];
    if (new_name) return rename(context, player, rect);
    if (profiles) return choose_profile(context, player, rect);
    if (companion && !ui.input.has_pad() && !companion->pilot)
        return context.canvas.text(rect, tr("Connect a pad to play"), Font::Body, muted, Align::Centre);
    if (companion) ui.enter("seat", "ready");

    Rect buttons = rect.cut_bottom(companion ? height::small : 0, space::tight).moved(0, -button_depth / 2);
    const CharacterDef& character = content.characters[mine.character];
    const int step = ui.stepper("character", rect.cut_top(height::small, space::hair), tr("Character"),
                                tr_name(character), !lobby.setup.contest);
    if (step != 0) step_character(context, player, step);
    show_scrolling(ui, "about " + character.id, rect, describe_character(content, character), Font::Small);
    if (!companion) return;

    const float narrow = buttons.w / 4;
    const bool backs = ui.back();
    if (ui.button("ready", buttons.cut_left(narrow, space::tight), mine.ready ? tr("Not ready") : tr("Ready"),
                  mine.ready ? Ui::Style::Plain : Ui::Style::Primary) ||
        ui.shortcut(Verb::Pause) || (backs && mine.ready))
        player.session.choose(open_character(player.session, companion->character), !mine.ready);
    if (ui.button("profile", buttons.column(0, 3, space::tight), tr("Profile")))
        profiles = context.visit->couch().free_profiles();
    if (ui.button("upgrades", buttons.column(1, 3, space::tight), tr("Upgrades"),
                  companion->is_guest ? Ui::Style::Disabled : Ui::Style::Plain))
        context.open(upgrades_screen(companion->profile, shown_player_name(companion->name)));
    companion->leaves |=
        ui.button("leave", buttons.column(2, 3, space::tight), tr("Leave")) || (backs && !mine.ready);
}

} // namespace throng::client
