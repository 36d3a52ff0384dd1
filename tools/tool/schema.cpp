#include "tools/tool/schema.hpp"

#include "shared/content/key_info.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

class SchemaWriter {
public:
    Report write(const KeyInfo& top) {
        KeyInfo file;
        for (const auto& [key, info] : top.keys) {
            const std::size_t dot = key.find('.');
            (dot == std::string::npos ? file.keys[key]
                                      : file.keys[key.substr(0, dot)].keys[key.substr(dot + 1)]) = info;
        }
        Report schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Throng content"}};
        schema.update(table(file));
        schema["definitions"] = definitions_;
        return schema;
    }

private:
    /// An ability, or a list of ids, stands in many places.
    Report shared(const Report& schema, std::string_view key) {
        const auto [known, is_new] =
            names_.try_emplace(schema.dump(), fmt::format("{}_{}", key, names_.size()));
        if (is_new) definitions_[known->second] = schema;
        return {{"$ref", "#/definitions/" + known->second}};
    }

    static Report either(const Report& one, const Report& other) {
        return {{"anyOf", Report::array({one, other})}};
    }
    static Report one_or_list(const Report& one) { return either(one, {{"type", "array"}, {"items", one}}); }
    static Report by_id(const Report& each) { return {{"type", "object"}, {"additionalProperties", each}}; }

    /// The loader's limits are floats, which as doubles would shut out the very number that the manual gives.
    static Report number(const KeyInfo& info) {
        if (info.kind == KeyInfo::Kind::Whole)
            return {{"type", "integer"},
                    {"minimum", static_cast<std::int64_t>(info.least)},
                    {"maximum", static_cast<std::int64_t>(info.most)}};
        const auto plain = [](double limit) {
            return Report::parse(fmt::format("{}", static_cast<float>(limit)));
        };
        return {{"type", "number"}, {"minimum", plain(info.least)}, {"maximum", plain(info.most)}};
    }

    Report name(const KeyInfo& info, std::string_view key) {
        const Report text{{"type", "string"}};
        return info.words.empty() ? text : shared(either({{"enum", info.words}}, text), key);
    }

    Report table(const KeyInfo& info) {
        Report keys = Report::object();
        for (const auto& [key, value] : info.keys) keys[key] = describe(value, key);
        return {{"type", "object"}, {"properties", keys}, {"additionalProperties", false}};
    }

    Report describe(const KeyInfo& info, std::string_view key) {
        using enum KeyInfo::Kind;
        switch (info.kind) {
        case Tables: return one_or_list(shared(table(info), key));
        case Definitions: return by_id(shared(table(info), key));
        case Number:
        case Whole: return number(info);
        case Numbers: return one_or_list(number(info));
        case Flag: return {{"type", "boolean"}};
        case Text: return {{"type", "string"}, {"maxLength", static_cast<std::int64_t>(info.most)}};
        case Keyword: return {{"enum", info.words}};
        case Name: return name(info, key);
        case Names: return one_or_list(name(info, key));
        case Counts: return either(one_or_list(name(info, key)), by_id({{"type", "number"}}));
        case Any: break;
        }
        return Report::object();
    }

    Report definitions_ = Report::object();
    std::map<std::string, std::string> names_; ///< by their schemas' text
};

} // namespace

Report content_schema() {
    return SchemaWriter().write(content_keys());
}

} // namespace throng
