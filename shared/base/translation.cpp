#include "shared/base/translation.hpp"

#include <fmt/format.h>

#include <cmath>
#include <mutex>
#include <span>

namespace throng {
namespace {

std::mutex translator_mutex;
std::shared_ptr<const Translator> present_translator;

std::string_view english_form(const MsgId& text, std::int64_t count) {
    return text.plural.empty() || count == 1 ? text.id : text.plural;
}

std::string present_form(const MsgId& text, std::int64_t count) {
    std::optional<std::string> found;
    if (const std::lock_guard lock(translator_mutex); present_translator && !text.empty())
        found = present_translator->translate(text, static_cast<std::uint64_t>(std::abs(count)));
    return found ? std::move(*found) : std::string(english_form(text, count));
}

/// Values are not looked into, so braces in a player's name stay as they are.
std::string filled(std::string_view form, const MsgId& text, std::int64_t count,
                   std::span<const std::string> values) {
    const bool is_plural = !text.plural.empty();
    const ArgumentNames names(is_plural ? text.plural : text.id, is_plural ? count_name : "");
    std::string whole;
    for (std::size_t open = 0, close = 0; (open = form.find('{')) != std::string_view::npos &&
                                          (close = form.find('}', open)) != std::string_view::npos;
         form.remove_prefix(close + 1)) {
        const std::string_view name = form.substr(open + 1, close - open - 1);
        whole += form.substr(0, open);
        if (const std::size_t place = names.place_of(name); place < std::min(names.count, values.size()))
            whole += values[place];
        else if (is_plural && name == count_name)
            whole += std::to_string(count);
    }
    return whole += form;
}

} // namespace

void set_translator(std::shared_ptr<const Translator> translator) {
    const std::lock_guard lock(translator_mutex);
    present_translator.swap(translator);
}

Sentence::Sentence(const MsgId& id, std::int64_t count, std::vector<Sentence> values)
    : id_(id), count_(count), values_(std::move(values)),
      english_(filled(english_form(id, count), id, count, in_english(values_))) {}

std::string Sentence::text() const {
    if (id_.empty()) return english_;
    std::vector<std::string> values;
    values.reserve(values_.size());
    for (const Sentence& value : values_) values.push_back(value.text());
    return filled(present_form(id_, count_), id_, count_, values);
}

std::string decimal(double value) {
    std::string digits = fmt::format("{:g}", std::round(value * 100) / 100);
    if (const std::size_t point = digits.find('.'); point != std::string::npos)
        digits.replace(point, 1, tr_in("decimal point", "."));
    return digits;
}

std::string tr_content(std::string_view english) {
    return present_form({content_context, english}, 1);
}

std::string translation::translated(const MsgId& text, std::int64_t count,
                                    std::initializer_list<std::string> values) {
    return filled(present_form(text, count), text, count, {values.begin(), values.size()});
}

Sentence followed_by(const Sentence& first, const Sentence& next) {
    if (first.empty() || next.empty()) return first.empty() ? next : first;
    // Translators: two whole sentences.
    return tr_later("{first} {next}", first, next);
}

std::vector<std::string> in_english(const std::vector<Sentence>& sentences) {
    std::vector<std::string> texts;
    texts.reserve(sentences.size());
    for (const Sentence& sentence : sentences) texts.push_back(sentence.english());
    return texts;
}

} // namespace throng
