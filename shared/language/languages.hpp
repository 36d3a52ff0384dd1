#pragma once

#include "shared/base/embedded.hpp"
#include "shared/language/catalogue.hpp"

namespace throng {

struct Language {
    std::string code;
    std::string name; ///< in itself
    bool is_model_translated = false;

    bool operator==(const Language&) const = default;
};

inline constexpr std::string_view english_code = "en", pseudo_code = "qps";

/// English first.
const std::vector<Language>& shipped_languages();

/// Their catalogues and the template. A page has none, and fetches the one that it needs.
std::span<const EmbeddedFile> catalogue_files();
inline constexpr std::string_view template_file = "throng.pot";

const Catalogues& shipped_catalogues();

/// The one with that code, or else one of the same language for another region. Null if there is neither.
const Language* find_language(std::span<const Language> languages, std::string_view typed_code);

/// By their English.
using ContentTranslations = std::map<std::string, std::string, std::less<>>;

/// All that is taken from a server's catalogues, so that no server can relabel the game's own buttons.
ContentTranslations content_translations(std::string_view code, const Catalogues& catalogues);

/// Of the catalogues in that language, later ones win, and `content` wins over them all.
std::shared_ptr<const Translator> translator_for(std::string_view code, const Catalogues& own,
                                                 ContentTranslations content = {});

/// With an accent on every letter, and 40% longer.
std::string pseudo_translation(std::string_view english);

} // namespace throng
