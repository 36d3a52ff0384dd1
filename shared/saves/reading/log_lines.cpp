#include "shared/saves/reading/log_lines.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/gzip.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/reading/json_reader.hpp"
#include "shared/saves/writing/input_log.hpp"

namespace throng {
namespace {

constexpr std::size_t max_header_bytes = 3 * max_content_bytes; ///< with JSON's escapes
constexpr std::size_t max_label_characters = 40;
constexpr std::int64_t latest_label_date = 4'000'000'000;

template <class Record>
Record read_record(Json json) {
    Record record;
    read_json(json, "inputs", record);
    return record;
}

void clean(RunLabel& label) {
    for (std::string* text : {&label.mode, &label.map}) *text = clean_text(*text, max_label_characters);
    for (auto* texts : {&label.names, &label.looks})
        for (std::string& text : *texts) text = clean_text(text, max_label_characters);
    label.played_at = std::clamp<std::int64_t>(label.played_at, 0, latest_label_date);
    label.seconds = std::clamp(label.seconds, 0, 1 << 20);
}

} // namespace

std::string take_log_line(std::string_view& rest, std::size_t max_bytes) {
    std::optional<std::string> line = take_gzip_member(rest, max_bytes);
    if (!line) throw Failure(tr_later("The log is damaged or cut short."));
    return std::move(*line);
}

LogHeader take_log_header(std::string_view& rest) {
    if (!rest.starts_with("\x1f\x8b")) throw Failure(tr_later("It is not an input log of Throng's."));
    Json first = parse_object(take_log_line(rest, max_header_bytes));
    if (!first["input_log_format"].is_number())
        throw Failure(tr_later("It is not an input log of Throng's."));
    if (first["input_log_format"] > input_log_format)
        throw Failure(tr_later("It was recorded by a newer version of Throng."));
    auto header = read_record<LogHeader>(std::move(first));
    clean(header.label);
    return header;
}

LoggedSteps read_steps(std::string_view line) {
    auto record = read_record<LoggedSteps>(parse_object(line));
    if (record.steps == 0 || record.steps > steps_between_keyframes) refuse_value("steps");
    return record;
}

} // namespace throng
