#include "shared/language/languages.hpp"
#include "shared/content/load.hpp"
#include "shared/report/report.hpp"
#include "shared/text/content_texts.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace throng {
namespace {

/// Those of the mods alone, if there are any.
std::vector<std::pair<std::string, std::vector<std::string>>> texts_to_translate(const Content& content) {
    auto texts = content_texts(content);
    if (!content.mods().empty())
        for (const auto& [text, places] : content_texts(*built_in_content())) texts.erase(text);
    std::vector<std::pair<std::string, std::vector<std::string>>> listed(texts.begin(), texts.end());
    std::ranges::stable_sort(listed, {}, [](const auto& entry) { return entry.second.front(); });
    return listed;
}

void print_template(const Content& content) {
    fmt::print("msgid \"\"\nmsgstr \"\"\n\"Language: \\n\"\n\"MIME-Version: 1.0\\n\"\n"
               "\"Content-Type: text/plain; charset=UTF-8\\n\"\n\"Content-Transfer-Encoding: 8bit\\n\"\n");
    for (const auto& [text, places] : texts_to_translate(content)) {
        std::ostringstream id;
        id << std::quoted(text);
        fmt::print("\n#. {}\nmsgctxt \"{}\"\nmsgid {}\nmsgstr \"\"\n", fmt::join(places, ", "),
                   content_context, id.str());
    }
}

} // namespace

int run_languages(const std::vector<std::filesystem::path>& mods, bool prints_template, bool json) {
    const SharedContent content = load_modded_content(mods);
    print_warnings(content->warnings);
    if (prints_template) {
        print_template(*content);
        return 0;
    }

    Catalogues catalogues = content->catalogues;
    std::vector<MsgId> wanted;
    const auto texts = texts_to_translate(*content);
    wanted.reserve(texts.size());
    for (const auto& [text, places] : texts) wanted.push_back({content_context, text});
    if (mods.empty()) catalogues = shipped_catalogues();
    const Catalogue whole(template_file,
                          std::ranges::find(catalogue_files(), template_file, &EmbeddedFile::name)->bytes);
    // A mod that translates the game's own messages is measured against them all.
    if (std::ranges::any_of(catalogues, [](const auto& catalogue) {
            return std::ranges::any_of(catalogue->ids(),
                                       [](const MsgId& text) { return text.context != content_context; });
        }))
        wanted = whole.ids();

    Report shares{{english_code, 1.0}};
    for (const auto& catalogue : catalogues) {
        const auto translator = translator_for(catalogue->language(), catalogues);
        const auto done = std::ranges::count_if(
            wanted, [&](const MsgId& text) { return translator->translate(text, 1).has_value(); });
        if (!catalogue->language().empty())
            shares[catalogue->language()] = static_cast<double>(done) / static_cast<double>(wanted.size());
    }
    print_report({{"messages", wanted.size()}, {"languages", shares}}, json);
    return 0;
}

} // namespace throng
