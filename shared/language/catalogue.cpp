#include "shared/language/catalogue.hpp"

#include "shared/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace throng {
namespace {

/// Nothing unless it is one text in double quotes.
std::optional<std::string> unquoted(std::string_view text) {
    if (text.size() < 2 || text.front() != '"') return {};
    std::string plain;
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"') return i + 1 == text.size() ? std::optional(plain) : std::nullopt;
        const bool is_escaped = text[i] == '\\';
        i += is_escaped ? 1 : 0;
        if (i == text.size()) break;
        plain += !is_escaped                        ? text[i]
                 : text[i] == 'n'                   ? '\n'
                 : text[i] == 't' || text[i] == 'r' ? ' '
                                                    : text[i];
    }
    return {};
}

std::string_view cut_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trimmed(line);
}

/// Empty if the translation can stand for the English. A plural's form may say its number, {count} or {n}, in
/// words.
std::string fault_of(const MsgId& english, std::string_view translated) {
    const bool is_plural = !english.plural.empty();
    const ArgumentNames needed(english.id, is_plural ? count_name : ""),
        given(translated, is_plural ? count_name : "");
    const ArgumentNames allowed(is_plural ? english.plural : english.id);
    for (const std::string_view name : std::span(needed.names).first(needed.count))
        if (given.place_of(name) == given.count && !(is_plural && name == "n"))
            return fmt::format("The translation has lost {{{}}}", clean_text(name, 40));
    for (const std::string_view name : std::span(given.names).first(given.count))
        if (allowed.place_of(name) == allowed.count)
            return "The translation has an argument that the English lacks";
    return {};
}

} // namespace

class Catalogue::Reader {
public:
    Reader(Catalogue& catalogue, std::string_view file_name)
        : catalogue_(&catalogue), file_name_(file_name) {}

    void read(std::string_view text) {
        if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
        for (int number = 1; !text.empty(); ++number) {
            const std::string_view line = cut_line(text);
            if (!is_plain_utf8(line)) return give_up(number, "Save this file as UTF-8");
            if (!take(line, number))
                return give_up(number, "This is not a line of a .po file, so the rest is left out");
        }
        finish();
    }

    void note(int line, std::string_view sentence) {
        if (catalogue_->problems_.size() < most_problems)
            catalogue_->problems_.push_back(fmt::format("{}:{}: {}.", file_name_, line, sentence));
    }

private:
    struct Entry {
        std::string context, plural;
        std::vector<std::string> forms;
    };
    struct Draft {
        int line = 0;
        bool is_fuzzy = false;
        std::optional<std::string> id;
        Entry entry;
    };

    void give_up(int line, std::string_view sentence) {
        if (!draft_.entry.forms.empty()) finish();
        note(line, sentence);
    }

    bool take(std::string_view line, int number) {
        if (line.empty()) return true;
        const std::size_t quote = std::min(line.find('"'), line.size());
        const std::string_view keyword = trimmed(line.substr(0, quote));
        if (!draft_.entry.forms.empty() && (line[0] == '#' || keyword == "msgctxt" || keyword == "msgid"))
            finish();
        if (line[0] == '#') {
            // An obsolete entry keeps its flags.
            if (line.starts_with("#~")) draft_.is_fuzzy = false;
            draft_.is_fuzzy |= line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos;
            return true;
        }
        const std::optional<std::string> piece = unquoted(line.substr(quote));
        if (!piece) return false;
        std::vector<std::string>& forms = draft_.entry.forms;
        if (keyword == "msgctxt" && !draft_.id) {
            field_ = &draft_.entry.context;
        } else if (keyword == "msgid" && !draft_.id) {
            field_ = &draft_.id.emplace();
            draft_.line = number;
        } else if (keyword == "msgid_plural" && draft_.id && forms.empty()) {
            field_ = &draft_.entry.plural;
        } else if (draft_.id && forms.size() < PluralRule::most_forms &&
                   (draft_.entry.plural.empty() ? keyword == "msgstr" && forms.empty()
                                                : keyword == fmt::format("msgstr[{}]", forms.size()))) {
            field_ = &forms.emplace_back();
        } else if (!keyword.empty() || !field_) {
            return false;
        }
        *field_ += *piece;
        return true;
    }

    void read_header(std::string_view header, int line) {
        while (!header.empty()) {
            const std::string_view field = cut_line(header);
            const std::string key = lower_case(trimmed(field.substr(0, field.find(':'))));
            const std::string_view value = field.substr(field.find(':') + 1);
            if (key == "language" && !tidy_language_code(value).empty())
                catalogue_->language_ = tidy_language_code(value);
            // A template's has INTEGER and EXPRESSION, to be filled in.
            if (key != "plural-forms" || value.find("INTEGER") != std::string_view::npos) continue;
            if (const std::optional<PluralRule> rule = PluralRule::parse(value))
                catalogue_->rule_ = *rule;
            else
                note(line, "Plural-Forms is not a rule such as 'nplurals=2; plural=(n != 1);'");
        }
    }

    std::string fault_in(const Draft& draft) const {
        const auto& [context, plural, forms] = draft.entry;
        if (!plural.empty() && forms.size() != catalogue_->rule_.forms())
            return fmt::format("By Plural-Forms, this needs {} forms", catalogue_->rule_.forms());
        for (const std::string& form : forms) {
            if (form.size() > longest_text) return fmt::format("A text is at most {} bytes", longest_text);
            // Content has no arguments, so its braces are only text.
            if (context == content_context) continue;
            if (std::string fault = fault_of({context, *draft.id, plural}, form); !fault.empty())
                return fault;
        }
        return {};
    }

    void finish() {
        Draft draft = std::exchange(draft_, {});
        field_ = nullptr;
        std::vector<std::string>& forms = draft.entry.forms;
        if (!draft.id) return;
        if (forms.empty()) return note(draft.line, "This has no msgstr");
        if (draft.id->empty()) return read_header(forms.front(), draft.line);
        if (draft.is_fuzzy || std::ranges::any_of(forms, &std::string::empty)) {
            forms.clear();
        } else if (const std::string fault = fault_in(draft); !fault.empty()) {
            note(draft.line, fault + ", so it is left out");
            forms.clear();
        }
        for (std::string& form : forms) form = on_one_line(form);
        if (!catalogue_->forms_
                 .try_emplace({*draft.id, draft.entry.context, draft.entry.plural}, std::move(forms))
                 .second)
            note(draft.line, "This is here twice, and the first one counts");
    }

    Catalogue* catalogue_;
    std::string_view file_name_;
    Draft draft_;
    std::string* field_ = nullptr; ///< which a line with only a text goes on with
};

Catalogue::Catalogue(std::string_view file_name, std::string_view text) {
    const std::string_view last_part = file_name.substr(file_name.rfind('/') + 1);
    language_ = tidy_language_code(last_part.substr(0, last_part.find('.')));
    Reader reader(*this, file_name);
    if (text.size() > most_bytes)
        reader.note(1, fmt::format("A catalogue is at most {} MiB", most_bytes >> 20));
    else
        reader.read(text);
    if (language_.empty() && problems_.empty() && !file_name.ends_with(".pot"))
        reader.note(1, "Name this file for its language, such as de.po or pt_BR.po");
}

const std::string* Catalogue::find(const MsgId& text, std::uint64_t count) const {
    const auto found = forms_.find(std::tuple(text.id, text.context, text.plural));
    if (found == forms_.end() || found->second.empty()) return nullptr;
    const std::vector<std::string>& forms = found->second;
    return &forms[text.plural.empty() ? 0 : std::min(rule_.form_for(count), forms.size() - 1)];
}

std::vector<MsgId> Catalogue::ids() const {
    std::vector<MsgId> all;
    all.reserve(forms_.size());
    for (const auto& [key, forms] : forms_)
        all.push_back({std::get<1>(key), std::get<0>(key), std::get<2>(key)});
    return all;
}

std::string tidy_language_code(std::string_view typed) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    std::string code = lower_case(trimmed(typed.substr(0, typed.find_first_of(".@"))));
    std::ranges::replace(code, '-', '_');
    std::string language = code.substr(0, code.find('_')), region = code.substr(code.rfind('_') + 1);
    if (language.size() < 2 || language.size() > 3 ||
        language.find_first_not_of(letters) != std::string::npos)
        return {};
    // A script, or a region by number, is dropped.
    if (code == language || region.size() != 2 || region.find_first_not_of(letters) != std::string::npos)
        return language;
    for (char& letter : region) letter -= 'a' - 'A';
    return language + "_" + region;
}

} // namespace throng
