#pragma once

#include "shared/base/translation.hpp"
#include "shared/language/plural_rule.hpp"

#include <map>
#include <tuple>

namespace throng {

/// The translations of one gettext .po file.
class Catalogue {
public:
    static constexpr std::size_t most_bytes = 2 << 20, longest_text = 2000, most_problems = 20;

    /// What is wrong in it is left out, and noted. A mistake of syntax leaves out all that follows too.
    Catalogue(std::string_view file_name, std::string_view text);

    /// From its header, or else from its file's name.
    const std::string& language() const { return language_; }
    /// Each as "file:line: sentence".
    const std::vector<std::string>& problems() const { return problems_; }

    /// Null unless it is translated, and not marked as fuzzy.
    const std::string* find(const MsgId& text, std::uint64_t count = 1) const;
    /// Translated or not, as a template's are. They point into the catalogue.
    std::vector<MsgId> ids() const;

private:
    class Reader;
    using Key = std::tuple<std::string, std::string, std::string>; ///< the id, its context and its plural

    std::string language_;
    PluralRule rule_;
    std::map<Key, std::vector<std::string>, std::less<>> forms_;
    std::vector<std::string> problems_;
};

using Catalogues = std::vector<std::shared_ptr<const Catalogue>>;

/// "pt_BR" for "pt-br" or "pt_BR.UTF-8". Empty if it is not a language's code.
std::string tidy_language_code(std::string_view typed);

} // namespace throng
