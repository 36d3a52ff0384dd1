#pragma once

#include "shared/language/languages.hpp"
#include "shared/text/stock_names.hpp"
#include "tests/client/hands.hpp"

#include <regex>

namespace throng::client {

/// The game at 1280 x 720 in one language. It reads every frame, and notes what is in English, is cut short,
/// lacks a letter or lies over other text.
class Proofreader : public Hands {
public:
    explicit Proofreader(const std::string& language, Options options = {},
                         std::string_view mod = "format = 1")
        : Hands(sized(std::move(options), language), mod, "name = 'Zoé'\nlow_effects = true\nvsync = false"),
          language_(language) {
        canvas().keeps_texts = true;
        after_frame = [this] {
            if (meanwhile) meanwhile();
            proofread();
        };
    }

    Context& context() { return game->context(); }
    Canvas& canvas() { return context().canvas; }

    void focus(std::string_view widget) {
        INFO("There is no " << widget << " in " << ui().view());
        REQUIRE(until([&] { return std::ranges::count(ui().widgets(), widget, &Canvas::Named::name) > 0; }));
        ui().set_focus(widget);
        frame();
    }
    void use(std::string_view widget) {
        focus(widget);
        press(Confirm);
    }
    void open(std::string_view widget, std::string_view view) {
        use(widget);
        reach(view);
    }
    void back_to(std::string_view view) {
        press(Back);
        reach(view);
    }
    /// Gives each widget the focus in turn, for what that brings up.
    void focus_on_each(std::string_view prefix = {}) {
        const std::vector<Canvas::Named> widgets(ui().widgets().begin(), ui().widgets().end());
        for (const Canvas::Named& widget : widgets) {
            if (!widget.name.starts_with(prefix)) continue;
            ui().set_focus(widget.name);
            frame();
        }
    }

    void proofread() {
        const std::string where = ui().view() + ": ";
        const auto note = [&](std::string_view fault, std::string_view text = {}) {
            faults.insert(fmt::format("{}{}{}", where, fault, text));
        };
        const std::span<const Canvas::Named> texts = canvas().texts();
        if (std::exchange(canvas().letters_missing, 0) > 0) note("a letter is missing");
        const bool is_cut = std::exchange(canvas().texts_cut_short, 0) > 0;
        if (is_cut) note("something is cut short");
        std::set<std::string> overlaps;
        for (const auto& [text, place, layer] : texts) {
            if (is_cut && text.ends_with("…")) note("cut: ", text);
            if (checked_.insert(text).second && is_english(text)) note("English: ", text);
            if (place.w > canvas().screen().w) note("too wide: ", text);
            for (const auto& [other, beside, other_layer] : texts)
                if (&other > &text && layer == other_layer &&
                    std::abs(place.centre().y - beside.centre().y) < 14 && place.x < beside.right() - 1 &&
                    beside.x < place.right() - 1 && !follows_a_player(text))
                    overlaps.insert(fmt::format("{}{} lies over {}", where, other, text));
        }
        // Things pass over each other as they slide in.
        std::erase_if(overlapping_since_, [&](const auto& entry) { return !overlaps.contains(entry.first); });
        for (const std::string& overlap : overlaps)
            if (canvas().now() - overlapping_since_.try_emplace(overlap, canvas().now()).first->second > 0.45)
                faults.insert(overlap);
    }

    std::string all_faults() const { return fmt::format("{}", fmt::join(faults, "\n")); }

    void check_all_was_well() const {
        INFO(all_faults());
        CHECK(faults.empty());
    }

    std::function<void()> meanwhile; ///< after each frame
    std::set<std::string> faults;

private:
    static Options sized(Options options, const std::string& language) {
        options.width = 1280;
        options.height = 720;
        options.language = language;
        return options;
    }

    bool follows_a_player(const std::string& text) {
        return context().shown && std::ranges::count(context().shown->names, text, shown_player_name) > 0;
    }

    /// In the pseudo-language and in Chinese, a word in plain Latin letters has not been translated. German
    /// is shown by the same code.
    bool is_english(const std::string& text) const {
        // Paths, addresses, keys, codes, and names that no language changes.
        static const std::regex not_prose(
            R"(\S*[/\\@]\S*|\S+\.(com|zip|json|replay)|\b[0-9a-f]{6,}\b|\b[A-Z0-9-]+\b|Throng|Language|English|abc|Esc|Enter|Tab|Shift|Ctrl|Num|Delete|Night Owl|Start|Back|IPv\d|--\w+|\b(mod|zip)\b)");
        static const std::regex word("[A-Za-z]{3}");
        return language_ != "de" && std::regex_search(std::regex_replace(text, not_prose, " "), word);
    }

    std::string language_;
    std::set<std::string> checked_;
    std::map<std::string, double> overlapping_since_;
};

} // namespace throng::client
