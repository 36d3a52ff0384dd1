#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// Which of a message's forms goes with a number. It begins as English's rule.
class PluralRule {
public:
    static constexpr std::size_t most_forms = 6, longest_expression = 400;

    /// From a catalogue's header, as in "nplurals=2; plural=(n != 1);". Nothing if it is not such a rule.
    static std::optional<PluralRule> parse(std::string_view header);

    std::size_t forms() const { return forms_; }
    std::size_t form_for(std::uint64_t count) const;

private:
    std::size_t forms_ = 2;
    std::string expression_ = "n!=1";
};

} // namespace throng
