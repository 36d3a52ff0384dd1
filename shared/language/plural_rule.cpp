#include "shared/language/plural_rule.hpp"

#include "shared/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace throng {
namespace {

/// Works out an expression of C in `n` as it reads it.
class Evaluation {
public:
    using Value = std::uint64_t;

    static std::optional<Value> of(std::string_view expression, Value n) {
        Evaluation evaluation(expression, n);
        const Value value = evaluation.conditional();
        return evaluation.is_sound_ && evaluation.rest_.empty() ? std::optional(value) : std::nullopt;
    }

private:
    struct Operator {
        std::string_view sign;
        int precedence;
        Value (*apply)(Value, Value);
    };

    Evaluation(std::string_view expression, Value n) : rest_(expression), n_(n) {}

    bool take(std::string_view sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    Value conditional() {
        const Value condition = binary(0);
        if (!take("?")) return condition;
        const Value yes = conditional();
        is_sound_ &= take(":");
        const Value no = conditional();
        return condition != 0 ? yes : no;
    }

    Value binary(int least_precedence) {
        static constexpr std::array<Operator, 13> operators{{
            {"||", 0, [](Value a, Value b) -> Value { return a != 0 || b != 0; }},
            {"&&", 1, [](Value a, Value b) -> Value { return a != 0 && b != 0; }},
            {"==", 2, [](Value a, Value b) -> Value { return a == b; }},
            {"!=", 2, [](Value a, Value b) -> Value { return a != b; }},
            {"<=", 3, [](Value a, Value b) -> Value { return a <= b; }},
            {">=", 3, [](Value a, Value b) -> Value { return a >= b; }},
            {"<", 3, [](Value a, Value b) -> Value { return a < b; }},
            {">", 3, [](Value a, Value b) -> Value { return a > b; }},
            {"+", 4, [](Value a, Value b) { return a + b; }},
            {"-", 4, [](Value a, Value b) { return a - b; }},
            {"*", 5, [](Value a, Value b) { return a * b; }},
            {"/", 5, [](Value a, Value b) { return b == 0 ? 0 : a / b; }},
            {"%", 5, [](Value a, Value b) { return b == 0 ? 0 : a % b; }},
        }};
        for (Value left = operand();;) {
            const auto next = std::ranges::find_if(
                operators, [&](const Operator& any) { return rest_.starts_with(any.sign); });
            if (next == operators.end() || next->precedence < least_precedence) return left;
            take(next->sign);
            left = next->apply(left, binary(next->precedence + 1));
        }
    }

    Value operand() {
        if (take("n")) return n_;
        if (take("!")) return operand() == 0;
        Value value = 0;
        if (take("(")) {
            value = conditional();
            is_sound_ &= take(")");
            return value;
        }
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        is_sound_ &= error == std::errc();
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::string_view rest_;
    Value n_;
    bool is_sound_ = true;
};

} // namespace

std::optional<PluralRule> PluralRule::parse(std::string_view header) {
    std::string text = lower_case(header);
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    const auto value_of = [&](std::string_view key) {
        const std::size_t start = text.find(key);
        return start == std::string::npos
                   ? ""
                   : text.substr(start + key.size(), text.find(';', start) - start - key.size());
    };
    const std::string forms = value_of("nplurals=");
    PluralRule rule;
    rule.forms_ = forms.size() == 1 ? static_cast<std::size_t>(forms[0] - '0') : 0;
    rule.expression_ = value_of("plural=");
    if (rule.forms_ == 0 || rule.forms_ > most_forms || rule.expression_.size() > longest_expression ||
        !Evaluation::of(rule.expression_, 1))
        return {};
    return rule;
}

std::size_t PluralRule::form_for(std::uint64_t count) const {
    const std::uint64_t form = Evaluation::of(expression_, count).value_or(0);
    return form < forms_ ? static_cast<std::size_t>(form) : 0;
}

} // namespace throng
