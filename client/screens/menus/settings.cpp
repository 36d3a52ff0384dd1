#include "client/screens/menus/profile_view.hpp"
#include "client/screens/screen.hpp"
#include "shared/platform/page.hpp"
#include "shared/text/phrases.hpp"

#include <SDL_scancode.h>
#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr std::array settings_tabs{msgid("Video"), msgid("Audio"), msgid("Accessibility"), msgid("Controls"),
                                   msgid("Profile")};
constexpr std::size_t controls_tab = 3, profile_tab = 4;
constexpr std::size_t pad_slot = 2;
constexpr float listen_seconds = 5;
constexpr float settings_width = 1000, verb_label_width = 220, back_width = 200;
constexpr ListShape binding_rows{.height = 44, .gap = 6};

std::string shown_value(const SettingInfo& info, float value) {
    if (info.step < 1) return percent(value);
    return value == 0 ? tr("Off") : fmt::format("{:.0f}", value);
}

class SettingsScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        ui.enter("settings", "tab Video");
        context.shows_world = context.visit && context.visit->session().state() == SessionState::Playing;
        if (listening_) listen(context);
        ui.live &= !listening_;

        Rect page = begin_page(context, tr("Settings"));
        ui.tabs(page.cut_top(height::row, space::snug), settings_tabs, tab_);
        Rect foot = page.cut_bottom(height::row, space::snug);
        context.canvas.panel(page);
        std::string help;
        if (tab_ == controls_tab) {
            show_controls(context, page.inset(space::wide, space::snug));
            help = controls_help(ui.input.device() == Device::Pad);
            if (ui.trailing_button("defaults", foot, tr("Reset controls")))
                context.settings.bindings = default_bindings();
        } else if (tab_ == profile_tab) {
            profile_.show(context, page.inset(space::vast, space::loose));
        } else {
            help = show_group(context, anchored(page, Anchor::Centre, {settings_width, page.h - space::vast}),
                              static_cast<SettingsGroup>(tab_));
        }
        if (ui.button("back", foot.cut_left(back_width, space::wide), tr("Back")) || ui.back())
            context.close();
        context.canvas.text(foot, help, Font::Body, muted);
    }

private:
    struct Listening {
        Verb verb;
        std::size_t slot;
        float left = listen_seconds;
    };

    std::string controls_help(bool on_pad) const {
        if (!listening_)
            return on_pad ? tr("Select a binding to change it.")
                          : tr("Select a binding to change it. Holding the mouse moves too, and a right "
                               "click dashes.");
        if (!on_pad) return tr("Press the new key or button. Delete clears it; waiting keeps it.");
        return listening_->slot == pad_slot ? tr("Press the new button, or wait to keep this one.")
                                            : tr("This one is for a keyboard. Any button keeps it as it is.");
    }

    /// Returns its help.
    static std::string show_language(Context& context, Rect row) {
        LanguageChoice& choice = context.language;
        const Language language = choice.wanted();
        // It keeps its English too, for whoever has chosen a language that they cannot read.
        constexpr MsgId label = msgid("Language");
        if (const int step = context.ui.stepper(
                "language", row, with_note(tr(label), tr(label) == label.id ? "" : label.id),
                choice.follows_system() ? with_note(tr("As the system"), language.name) : language.name))
            choice.step(step);
        if (context.ui.focus() != "language") return {};
        return language.is_model_translated
                   ? tr("Model-translated: an AI model made this translation, and no person has checked it.")
                   : tr("The other languages that come with the game are model-translated.");
    }

    static std::string show_group(Context& context, Rect area, SettingsGroup group) {
        Ui& ui = context.ui;
        Settings& settings = context.settings;
        std::string help;
        const auto row = [&] { return area.cut_top(height::control, space::snug); };
        if (group == SettingsGroup::Video) help = show_language(context, row());
        if constexpr (in_browser) {
            if (bool fills = page::is_full_screen(); group == SettingsGroup::Video &&
                                                     page::can_fill_screen() &&
                                                     ui.toggle("window", row(), tr("Full screen"), fills))
                page::set_full_screen(fills);
        } else if (group == SettingsGroup::Video) {
            static constexpr std::array<MsgId, count_of<WindowMode>> labels{
                msgid("Windowed"), msgid("Borderless"), msgid("Full screen")};
            const int step =
                ui.stepper("window", row(), tr("Window mode"), tr(labels[index_of(settings.window)]));
            settings.window =
                static_cast<WindowMode>((index_of(settings.window) + labels.size() + step) % labels.size());
            if (ui.focus() == "window" && ui.input.device() != Device::Pad) help = tr("F11 switches too.");
        }
        for (const SettingInfo& info : setting_infos()) {
            if (info.group != group || (in_browser && info.key == "vsync")) continue;
            if (ui.focus() == info.key) help = tr(info.help);
            if (const auto* flag = std::get_if<bool Settings::*>(&info.member)) {
                ui.toggle(info.key, row(), tr(info.label), settings.*(*flag));
                continue;
            }
            float& value = settings.*std::get<float Settings::*>(info.member);
            const float range = info.most - info.least;
            float share = (value - info.least) / range;
            if (ui.slider(info.key, row(), tr(info.label), share, info.step / range,
                          shown_value(info, value)))
                value = std::round((info.least + share * range) * 100) / 100;
        }
        return help;
    }

    void show_controls(Context& context, Rect area) {
        constexpr std::size_t down = (count_of<Verb> + 1) / 2;
        static constexpr std::array headings{msgid_in("on a keyboard", "Key"), msgid("Or"), msgid("Gamepad")};
        Canvas& canvas = context.canvas;
        const Colour yellow = canvas.swatch(Hue::Yellow).base;
        for (std::size_t i = 0; i < count_of<Verb>; ++i) {
            Rect row = area.column(i / down, 2, space::vast)
                           .moved(0, space::loose)
                           .cell(i % down, 1, binding_rows.height, binding_rows.gap);
            const auto verb = static_cast<Verb>(i);
            canvas.text(row.cut_left(verb_label_width), tr(verb_info(verb).label), Font::Body);
            const Binding& binding = context.settings.bindings[i];
            for (std::size_t slot = 0; slot < headings.size(); ++slot) {
                const Rect place = row.column(slot, headings.size(), space::tight);
                if (i % down == 0)
                    canvas.text(place.moved(0, -height::small), tr(headings[slot]), Font::Small, muted,
                                Align::Centre);
                const bool waiting = listening_ && listening_->verb == verb && listening_->slot == slot;
                const Touch touch = context.ui.tile(fmt::format("bind {} {}", verb_info(verb).key, slot),
                                                    place, yellow, waiting);
                std::string label =
                    slot == pad_slot ? button_label(binding.button) : key_label(binding.keys[slot]);
                const bool unbound = label.empty();
                if (unbound) label = slot == pad_slot && verb <= Verb::Right ? tr("Left stick") : "–";
                if (waiting) label = tr("Press… {seconds}", std::ceil(listening_->left));
                canvas.text(place.inset(space::hair, 0), label, Font::Small,
                            waiting   ? yellow
                            : unbound ? dim
                                      : bright,
                            Align::Centre);
                if (touch.activated) listening_ = Listening{verb, slot};
            }
        }
    }

    void listen(Context& context) {
        const Input& input = context.ui.input;
        Bindings& bindings = context.settings.bindings;
        const auto [verb, slot, left] = *listening_;
        const Key key = input.first_key();
        const bool clears = key == SDL_SCANCODE_DELETE;
        if (slot == pad_slot && (clears || input.first_button() != no_button))
            bind_button(bindings, verb, input.first_button());
        else if (slot != pad_slot && key != 0 && (key != SDL_SCANCODE_ESCAPE || verb == Verb::Pause))
            bind_key(bindings, verb, slot, clears ? 0 : key);
        listening_->left -= context.ui.seconds();
        if (left > 0 && key == 0 && input.first_button() == no_button && !input.mouse().clicked) return;
        listening_.reset();
        context.ui.swallow_input();
        context.ui.cues.push_back({"confirm"});
    }

    std::size_t tab_ = 0;
    ProfileView profile_;
    std::optional<Listening> listening_;
};

} // namespace

std::unique_ptr<Screen> settings_screen() {
    return std::make_unique<SettingsScreen>();
}

} // namespace throng::client
