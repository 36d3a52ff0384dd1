#pragma once

#include "client/visit/mod_shelf.hpp"
#include "shared/language/languages.hpp"

namespace throng::client {

/// Keeps the game in the language that the flag, the settings or else the system asks for.
class LanguageChoice {
public:
    /// The arguments must outlive it. Throws a UsageError if the flag names no language that there is.
    LanguageChoice(const Options& options, Settings& settings, const ModShelf& mods);
    ~LanguageChoice();
    LanguageChoice(const LanguageChoice&) = delete;
    LanguageChoice& operator=(const LanguageChoice&) = delete;

    /// Call it in each frame, with the content that is on the screen.
    void follow(const SharedContent& shown);

    /// A page may still be fetching it.
    const Language& wanted() const;
    bool follows_system() const { return asked_for().empty(); }
    /// Through the system's language and then each that there is, those of the player's own mods too.
    void step(int direction);

    /// Another whenever any text may have changed.
    const std::shared_ptr<const Translator>& translator() const { return translator_; }

private:
    const std::string& asked_for() const { return flag_.empty() ? settings_->language : flag_; }
    void list_languages();
    bool load_shipped(const Language& language);

    Settings* settings_;
    const ModShelf* mods_;
    std::string flag_;
    std::vector<std::string> system_codes_;
    std::vector<Language> languages_;
    std::map<std::string, Catalogues> shipped_; ///< by code, once they are loaded

    // What the translator was made from.
    std::string code_;
    Catalogues own_, foreign_;
    std::shared_ptr<const Translator> translator_;
};

} // namespace throng::client
