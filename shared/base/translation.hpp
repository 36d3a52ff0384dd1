#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text for players. Each argument has a name, such as {gold}, and takes the value whose place is that of the
// name's first use in the English. tools/messages collects the texts from calls of these functions.

namespace throng {

/// A text as the catalogues know it.
struct MsgId {
    std::string_view context; ///< tells it from another with the same English
    std::string_view id;
    std::string_view plural; ///< empty unless it goes by a number, which is then its argument {count}

    bool empty() const { return id.empty(); }
    bool operator==(const MsgId&) const = default;
};

// These only mark a text, for a table.
constexpr MsgId msgid(std::string_view id) {
    return {{}, id};
}
constexpr MsgId msgid_in(std::string_view context, std::string_view id) {
    return {context, id};
}
constexpr MsgId msgid_n(std::string_view one, std::string_view many) {
    return {{}, one, many};
}

inline constexpr std::string_view content_context = "content", count_name = "count";

class Translator {
public:
    virtual ~Translator() = default;
    /// With its arguments still in braces. Nothing leaves the English.
    virtual std::optional<std::string> translate(const MsgId& text, std::uint64_t count) const = 0;
};

/// For every thread. A server never has one, and null is English.
void set_translator(std::shared_ptr<const Translator> translator);

/// Each once, in the order of first use.
struct ArgumentNames {
    std::array<std::string_view, 8> names{};
    std::size_t count = 0;

    constexpr explicit ArgumentNames(std::string_view text, std::string_view except = {}) {
        for (std::size_t open = 0, close = 0; (open = text.find('{', close)) != std::string_view::npos &&
                                              (close = text.find('}', open)) != std::string_view::npos;)
            if (const std::string_view name = text.substr(open + 1, close - open - 1);
                name != except && place_of(name) == count && count < names.size())
                names[count++] = name;
    }
    /// `count` for one that is not there.
    constexpr std::size_t place_of(std::string_view name) const {
        std::size_t place = 0;
        while (place < count && names[place] != name) ++place;
        return place;
    }
};

/// What a failure or a server has to say, kept so that a log can have it in English and the screen in the
/// player's language.
class Sentence {
public:
    Sentence() = default;
    /// One that reads the same in every language.
    template <std::convertible_to<std::string_view> Text>
    Sentence(const Text& verbatim) : english_(std::string_view(verbatim)) {}
    Sentence(const MsgId& id, std::int64_t count, std::vector<Sentence> values);

    const std::string& english() const { return english_; }
    std::string text() const;

    bool empty() const { return english_.empty(); }
    bool operator==(const Sentence& other) const { return english_ == other.english_; }
    auto operator<=>(const Sentence& other) const { return english_ <=> other.english_; }

private:
    MsgId id_;
    std::int64_t count_ = 0;
    std::vector<Sentence> values_;
    std::string english_;
};

/// To two places at most, with the language's decimal point.
std::string decimal(double value);

/// A name or a sentence from a content file.
std::string tr_content(std::string_view english);

namespace translation {

void the_values_do_not_match_the_names();

/// A literal, which is checked against the number of values as it is compiled, or an entry of a table.
template <std::size_t values, bool is_plural = false>
struct Checked : MsgId {
    consteval Checked(const char* text) : MsgId{{}, text} {
        if (ArgumentNames(id, is_plural ? count_name : "").count != values)
            the_values_do_not_match_the_names();
    }
    Checked(const MsgId& marked) : MsgId(marked) {}
};

template <class Value>
std::string shown(const Value& value) {
    if constexpr (std::floating_point<Value>)
        return decimal(value);
    else if constexpr (std::integral<Value>)
        return std::to_string(value);
    else if constexpr (std::same_as<Value, Sentence>)
        return value.text();
    else
        return std::string(value);
}

template <class Value>
Sentence kept(const Value& value) {
    if constexpr (std::integral<Value>)
        return std::to_string(value);
    else
        return value;
}

std::string translated(const MsgId& text, std::int64_t count, std::initializer_list<std::string> values);

} // namespace translation

template <class... Values>
std::string tr(translation::Checked<sizeof...(Values)> text, const Values&... values) {
    return translation::translated(text, 1, {translation::shown(values)...});
}

template <class... Values>
std::string tr_in(std::string_view context, translation::Checked<sizeof...(Values)> text,
                  const Values&... values) {
    return tr(MsgId{context, text.id}, values...);
}

template <class... Values>
std::string tr_n(const MsgId& text, std::int64_t count, const Values&... values) {
    return translation::translated(text, count, {translation::shown(values)...});
}

template <class... Values>
std::string tr_n(std::string_view one, translation::Checked<sizeof...(Values), true> many, std::int64_t count,
                 const Values&... values) {
    return tr_n(MsgId{{}, one, many.id}, count, values...);
}

template <class... Values>
Sentence tr_later(translation::Checked<sizeof...(Values)> text, const Values&... values) {
    return {text, 1, {translation::kept(values)...}};
}

template <class... Values>
Sentence tr_later_n(std::string_view one, translation::Checked<sizeof...(Values), true> many,
                    std::int64_t count, const Values&... values) {
    return {{{}, one, many.id}, count, {translation::kept(values)...}};
}

/// Either may be empty.
Sentence followed_by(const Sentence& first, const Sentence& next);
std::vector<std::string> in_english(const std::vector<Sentence>& sentences);

} // namespace throng
