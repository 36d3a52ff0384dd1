#include "shared/base/joining.hpp"

namespace throng {
namespace {

std::string joined(const Texts& texts, const MsgId& pair, const MsgId& last_pair) {
    std::string before, last;
    for (const std::string& text : texts) {
        if (text.empty()) continue;
        before = before.empty() ? last : tr(pair, before, last);
        last = text;
    }
    return before.empty() ? last : tr(last_pair, before, last);
}

// Translators: the entries of a list.
constexpr MsgId list_pair = msgid("{first}, {next}");

} // namespace

std::string join_list(const Texts& texts) {
    return joined(texts, list_pair, list_pair);
}

std::string join_and(const Texts& texts) {
    return joined(texts, list_pair, msgid("{first} and {last}"));
}

std::string join_or(const Texts& texts) {
    return joined(texts, list_pair, msgid("{first} or {last}"));
}

std::string join_dots(const Texts& texts) {
    std::string line;
    for (const std::string& text : texts) line += line.empty() || text.empty() ? text : "  ·  " + text;
    return line;
}

std::string join_sentences(const Texts& texts) {
    const std::string stop = tr_in("full stop", ".");
    Sentence all;
    for (const std::string& text : texts)
        all = followed_by(all, text.empty() || text.ends_with(stop) ? text : text + stop);
    return all.text();
}

std::string with_label(std::string_view label, std::string_view text) {
    return text.empty() ? std::string(label) : tr("{label}: {text}", label, text);
}

std::string with_note(std::string_view text, std::string_view note) {
    return note.empty() ? std::string(text) : tr("{text} ({note})", text, note);
}

} // namespace throng
