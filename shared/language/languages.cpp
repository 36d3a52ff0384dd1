#include "shared/language/languages.hpp"

#include "shared/base/letters.hpp"
#include "shared/base/text.hpp"

#include <algorithm>
#include <ranges>

namespace throng {
namespace {

std::string_view without_region(std::string_view code) {
    return code.substr(0, code.find('_'));
}

/// The best first: later ones, and before all those for the very region.
Catalogues catalogues_in(std::string_view code, const Catalogues& all) {
    Catalogues found;
    std::copy_if(all.rbegin(), all.rend(), std::back_inserter(found), [&](const auto& catalogue) {
        return without_region(catalogue->language()) == without_region(code);
    });
    std::ranges::stable_partition(found, [&](const auto& catalogue) {
        return catalogue->language() == code || catalogue->language() == without_region(code);
    });
    return found;
}

class CatalogueTranslator final : public Translator {
public:
    CatalogueTranslator(Catalogues own, ContentTranslations content)
        : own_(std::move(own)), content_(std::move(content)) {}

    std::optional<std::string> translate(const MsgId& text, std::uint64_t count) const override {
        if (const auto found = text.context == content_context ? content_.find(text.id) : content_.end();
            found != content_.end())
            return found->second;
        for (const auto& catalogue : own_)
            if (const std::string* found = catalogue->find(text, count)) return *found;
        return {};
    }

private:
    Catalogues own_;
    ContentTranslations content_;
};

class PseudoTranslator final : public Translator {
public:
    std::optional<std::string> translate(const MsgId& text, std::uint64_t count) const override {
        return pseudo_translation(text.plural.empty() || count == 1 ? text.id : text.plural);
    }
};

} // namespace

const std::vector<Language>& shipped_languages() {
    static const std::vector<Language> languages{{std::string(english_code), "English"},
                                                 {"de", "Deutsch", true},
                                                 {"es", "Español", true},
                                                 {"pt_BR", "Português (Brasil)", true},
                                                 {"ru", "Русский", true},
                                                 {"ja", "日本語", true},
                                                 {"zh_CN", "简体中文", true}};
    return languages;
}

const Language* find_language(std::span<const Language> languages, std::string_view typed_code) {
    const std::string code = tidy_language_code(typed_code);
    auto found = std::ranges::find(languages, code, &Language::code);
    if (found == languages.end())
        found = std::ranges::find(languages, without_region(code),
                                  [](const Language& language) { return without_region(language.code); });
    return found == languages.end() ? nullptr : &*found;
}

ContentTranslations content_translations(std::string_view code, const Catalogues& catalogues) {
    constexpr std::size_t spare_letters = 20;
    ContentTranslations texts;
    for (const auto& catalogue : catalogues_in(code, catalogues))
        for (const MsgId& text : catalogue->ids())
            if (const std::string* found = text.context == content_context ? catalogue->find(text) : nullptr)
                texts.try_emplace(std::string(text.id),
                                  clean_text(*found, 2 * count_letters(text.id) + spare_letters));
    return texts;
}

std::shared_ptr<const Translator> translator_for(std::string_view code, const Catalogues& own,
                                                 ContentTranslations content) {
    if (code == pseudo_code) return std::make_shared<PseudoTranslator>();
    return std::make_shared<CatalogueTranslator>(catalogues_in(code, own), std::move(content));
}

std::string pseudo_translation(std::string_view english) {
    // Each takes two bytes.
    constexpr std::string_view small = "áßçðéƒğĥíĵķļмñóþφŕšţúνŵχýž", capitals = "ÁБÇÐÉΓĞĤÍĴĶĻМÑÓÞΩŔŠŢÚΛŴΧÝŽ";
    constexpr float growth = 0.4f;
    std::string text;
    std::string_view last;
    float owed = 0;
    bool is_in_name = false;
    for (const char letter : english) {
        const bool is_small = letter >= 'a' && letter <= 'z', is_capital = letter >= 'A' && letter <= 'Z';
        is_in_name = letter == '{' || (is_in_name && letter != '}');
        if (is_in_name || (!is_small && !is_capital)) {
            text += letter;
            owed += letter == ' ' ? growth : 0;
            continue;
        }
        last = is_small ? small.substr(2 * (letter - 'a'), 2) : capitals.substr(2 * (letter - 'A'), 2);
        text += last;
        // Drawn-out vowels keep the words readable.
        for (owed += growth;
             owed >= 0.5f && std::string_view("aeiouyAEIOUY").find(letter) != std::string::npos; --owed)
            text += last;
    }
    for (; owed >= 0.5f && !last.empty(); --owed) text += '~';
    return text;
}

} // namespace throng
