#include "client/visit/language_choice.hpp"

#include "client/render/assets.hpp"
#include "client/render/typefaces.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/letters.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/page.hpp"

#include <SDL_locale.h>
#include <fmt/format.h>

namespace throng::client {
namespace {

std::vector<std::string> preferred_codes() {
    const std::unique_ptr<SDL_Locale, void (*)(void*)> locales(SDL_GetPreferredLocales(), SDL_free);
    std::vector<std::string> codes;
    for (const SDL_Locale* locale = locales.get(); locale && locale->language; ++locale)
        codes.push_back(fmt::format("{}_{}", locale->language, locale->country ? locale->country : ""));
    return codes;
}

} // namespace

LanguageChoice::LanguageChoice(const Options& options, Settings& settings, const ModShelf& mods)
    : settings_(&settings), mods_(&mods), flag_(options.language), system_codes_(preferred_codes()) {
    follow(mods.content());
    if (flag_.empty() || find_language(languages_, flag_)) return;
    std::vector<std::string> codes;
    codes.reserve(languages_.size());
    for (const Language& language : languages_) codes.push_back(language.code);
    set_translator(nullptr);
    throw UsageError(fmt::format("There is no language '{}'; choose one of {}.",
                                 clean_text(flag_, max_id_bytes), fmt::join(codes, ", ")));
}

LanguageChoice::~LanguageChoice() {
    set_translator(nullptr);
}

/// The pseudo-language is last, and only a flag or the file leads to it.
void LanguageChoice::list_languages() {
    // Translators: the name of your own language, in itself.
    constexpr MsgId own_name = msgid_in("the name of this language", "English");
    languages_ = shipped_languages();
    for (const auto& catalogue : own_)
        if (const std::string* name = catalogue->find(own_name);
            name && std::ranges::count(languages_, catalogue->language(), &Language::code) == 0)
            languages_.push_back({catalogue->language(), clean_text(*name, max_id_bytes)});
    languages_.push_back({std::string(pseudo_code), pseudo_translation("Pseudo")});
}

const Language& LanguageChoice::wanted() const {
    if (const Language* asked = find_language(languages_, asked_for())) return *asked;
    for (const std::string& code : system_codes_)
        if (const Language* found = find_language(languages_, code)) return *found;
    return languages_.front();
}

void LanguageChoice::step(int direction) {
    const std::ptrdiff_t count = std::ssize(languages_);
    const std::ptrdiff_t present = follows_system() ? count - 1 : &wanted() - languages_.data();
    const std::ptrdiff_t next = (present + count + direction) % count;
    settings_->language = next == count - 1 ? "" : languages_[next].code;
    flag_.clear();
}

/// False while a page is waiting for the catalogue, or for the font that it needs.
bool LanguageChoice::load_shipped(const Language& language) {
    const bool has_font = outline_of(letter_at(language.name, 0)).has_value();
    if (language.is_model_translated && !shipped_.contains(language.code)) {
        const std::string file = language.code + ".po";
        std::optional<std::string> text;
        if constexpr (in_browser)
            text = page::fetched(file);
        else
            text = file_named(catalogue_files(), file);
        if (!text) return false;
        shipped_[language.code] = {std::make_shared<Catalogue>(file, *text)};
    }
    return has_font || !language.is_model_translated;
}

void LanguageChoice::follow(const SharedContent& shown) {
    Catalogues foreign = shown->catalogues;
    for (const ModShelf::Entry& entry : mods_->entries())
        foreign.insert(foreign.end(), entry.catalogues.begin(), entry.catalogues.end());
    bool has_changed = std::exchange(foreign_, foreign) != foreign;
    if (std::exchange(own_, mods_->content()->catalogues) != own_ || languages_.empty()) {
        list_languages();
        has_changed = true;
    }
    if (const Language& language = wanted(); language.code != code_ && load_shipped(language)) {
        code_ = language.code;
        has_changed = true;
        if constexpr (in_browser) page::set_language(code_);
    }
    if (has_changed) {
        const auto shipped = shipped_.find(code_);
        Catalogues all = shipped == shipped_.end() ? Catalogues{} : shipped->second;
        all.insert(all.end(), own_.begin(), own_.end());
        ContentTranslations content = content_translations(code_, shown->catalogues);
        // Mods that are off still have their names on the Mods screen.
        for (const ModShelf::Entry& entry : mods_->entries()) {
            ContentTranslations own = content_translations(code_, entry.catalogues);
            for (const Manifest& mod : entry.mods)
                for (const std::string* text : {&mod.name, &mod.about}) content.insert(own.extract(*text));
        }
        translator_ = translator_for(code_, all, std::move(content));
    }
    set_translator(translator_);
}

} // namespace throng::client
