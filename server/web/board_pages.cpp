#include "server/web/board_pages.hpp"

#include "shared/content/load.hpp"
#include "shared/text/contests.hpp"

#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <fmt/format.h>

namespace throng {
namespace {

constexpr std::string_view board_style =
    "body{margin:0 auto;max-width:78rem;padding:1.5rem;background:#17171a;color:#e8e6e1;font:1.05rem/1.4 "
    "system-ui,sans-serif}main{display:grid;gap:1.5rem;grid-template-columns:repeat(auto-fit,minmax(min("
    "30rem,100%),1fr));align-items:start}section{background:#23232a;border-radius:1rem;padding:.5rem 1.5rem "
    "1.5rem}h1,a,.won{color:#ffcf40}h2{margin-bottom:0}p,th{color:#a9a9b4;font-weight:400}table{width:100%;"
    "border-collapse:collapse}th,td{padding:.3rem "
    ".4rem;text-align:right}tr>:nth-child(2){text-align:left;overflow-wrap:anywhere}td{border-top:1px solid "
    "#32323b}";

std::string escaped(const std::string& text) {
    return boost::property_tree::xml_parser::encode_char_entities(text);
}

std::string section_for(const Board& board) {
    std::string rows;
    for (int place = 1; const Score& score : board.scores) {
        std::string names;
        for (const std::string& name : score.names)
            names += fmt::format("{}<bdi>{}</bdi>", names.empty() ? "" : ", ", escaped(name));
        rows += fmt::format("<tr{}><td>{}<td>{}<td>{}{}<td>{}:{:02}<td>{}", score.won ? " class=won" : "",
                            place++, names, score.won ? "Won, " : "", score.stage, score.seconds / 60,
                            score.seconds % 60, score.score);
    }
    return fmt::format(
        "<section><h2>{}</h2><p>{}</p>{}</section>", title_of(board.contest).english(),
        escaped(describe_setup(*built_in_content(), setup_of(*built_in_content(), board.contest))),
        rows.empty() ? "<p>Nobody has a score yet.</p>"
                     : "<table><tr><th>Place<th>Players<th>Stage<th>Time<th>Score" + rows + "</table>");
}

} // namespace

HttpReply boards_page(const std::string& server_name, const std::vector<Board>& boards) {
    std::string sections;
    for (const Board& board : boards) sections += section_for(board);
    HttpReply reply = HttpReply::text(
        200,
        fmt::format("<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport "
                    "content='width=device-width'><title>Boards of "
                    "{0}</title><style>{1}</style><h1>{0}</h1><p>Every run here was played on this server, "
                    "or replayed by it. Days change at midnight UTC.</p><main>{2}</main></html>",
                    escaped(server_name), board_style, sections),
        "text/html; charset=utf-8");
    reply.headers.emplace_back("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
    reply.headers.emplace_back("Cache-Control", "no-cache");
    return reply;
}

HttpReply boards_json(const std::string& server_name, const std::vector<Board>& boards) {
    HttpReply reply = HttpReply::text(
        200, report_on(server_name, boards).dump(-1, ' ', false, Report::error_handler_t::replace),
        "application/json");
    reply.headers.emplace_back("Access-Control-Allow-Origin", "*");
    reply.headers.emplace_back("Cache-Control", "no-cache");
    return reply;
}

} // namespace throng
