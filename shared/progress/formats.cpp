#include "shared/progress/formats.hpp"

#include "shared/base/errors.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace throng {

// NOLINTBEGIN(bugprone-macro-parentheses)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Receipt, sequence, issued_at, game_version, modded, mode, map, danger,
                                   modifiers, character, weapons, players, outcome, seconds, counts, earned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Career, receipts, points, digest, progress, earned)
// NOLINTEND(bugprone-macro-parentheses)

namespace {

using Json = nlohmann::json;

constexpr std::string_view receipt_format = "throng-receipt-1";
constexpr std::string_view career_format = "throng-career-1";
constexpr std::string_view export_format = "throng-profile-1";
constexpr int deepest_nesting = 4;
constexpr int most_objects = 8;

Json parse(std::string_view text, std::string_view format) {
    int objects = 0;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::object_start) ++objects;
        if (depth > deepest_nesting || objects > most_objects || value.is_number_float())
            throw Failure(tr_later("it holds something that Throng never writes"));
        return true;
    };
    Json json = Json::parse(text, check);
    const std::string found = json.at("format");
    if (found == format) return json;
    throw Failure(found.starts_with(format.substr(0, format.rfind('-')))
                      ? tr_later("a newer version of Throng wrote it")
                      : tr_later("it is another kind of file"));
}

PublicKey key_from(const Json& json) {
    PublicKey key{};
    if (!from_hex(json.get<std::string>(), key)) throw Failure(tr_later("a key in it is damaged"));
    return key;
}

} // namespace

std::string write_receipt_body(const Receipt& receipt) {
    Json json = receipt;
    json["format"] = receipt_format;
    json["issuer"] = to_hex(receipt.issuer);
    json["profile"] = to_hex(receipt.profile);
    json["run"] = fmt::format("{:016x}", receipt.run);
    return json.dump();
}

std::optional<Receipt> read_receipt_body(std::string_view text) try {
    const Json json = parse(text, receipt_format);
    auto receipt = json.get<Receipt>();
    receipt.issuer = key_from(json.at("issuer"));
    receipt.profile = key_from(json.at("profile"));
    receipt.run = std::stoull(json.at("run").get<std::string>(), nullptr, 16);
    return receipt;
} catch (const std::exception&) {
    return {};
}

std::string write_career(const Career& career) {
    Json json = career;
    json["format"] = career_format;
    return json.dump();
}

std::optional<Career> read_career(std::string_view text) try {
    return parse(text, career_format).get<Career>();
} catch (const std::exception&) {
    return {};
}

std::string write_export(const ProfileExport& profile) {
    Json json{{"format", export_format},
              {"key", profile.key},
              {"upgrades", Json::object()},
              {"discarded", Json::array()},
              {"receipts", profile.receipts}};
    for (const Purchase& purchase : profile.allocation) json["upgrades"][purchase.id] = purchase.level;
    for (const PublicKey& issuer : profile.discarded) json["discarded"].push_back(to_hex(issuer));
    return json.dump(1) + "\n";
}

ProfileExport read_export(std::string_view text) try {
    const Json json = parse(text, export_format);
    ProfileExport profile{.key = json.at("key"), .receipts = json.at("receipts")};
    for (const auto& [id, level] : json.at("upgrades").get<std::map<std::string, std::int64_t>>())
        profile.allocation.push_back(
            {id, static_cast<std::uint8_t>(std::clamp<std::int64_t>(level, 0, 255))});
    for (const Json& issuer : json.at("discarded")) profile.discarded.push_back(key_from(issuer));
    return profile;
} catch (const Json::parse_error& error) {
    throw Failure(tr_later("it is not JSON in UTF-8, or is cut short, at byte {byte}", error.byte));
} catch (const Json::exception&) {
    throw Failure(tr_later("it is not an exported profile, or a part is missing"));
}

} // namespace throng
