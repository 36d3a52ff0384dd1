#include "shared/base/errors.hpp"
#include "shared/base/letters.hpp"
#include "shared/content/mods/file_tree.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/language/languages.hpp"
#include "shared/text/content_texts.hpp"
#include "shared/text/stock_names.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/speaking.hpp"

#include <regex>

using namespace throng;

namespace {

constexpr std::string_view russian_catalogue = R"po(# A comment
msgid ""
msgstr "Language: ru\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{name} gave you {amount} gold"
msgstr "{amount} золота от \"{name}\""
msgid "{count} bot"
msgid_plural "{count} bots"
msgstr[0] "{count} бот"
msgstr[1] "{count} бота"
msgstr[2] "{count} ботов"

#, fuzzy
msgid "Back"
msgstr "Спина"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Старое"

msgctxt "content"
msgid "Bolt"
msgstr "Болт"
)po";

Catalogues catalogue_of(std::string_view text, std::string_view name = "a/de.po") {
    return {std::make_shared<Catalogue>(name, text)};
}

} // namespace

TEST_CASE("a catalogue reads the same however it was saved") {
    std::string text(russian_catalogue);
    if (GENERATE(false, true)) text = "\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), " \r\n");
    const Catalogues catalogues = catalogue_of(text);
    CHECK(catalogues[0]->problems().empty());
    const Speaking russian(translator_for("ru", catalogues));
    CHECK(tr("{name} gave you {amount} gold", "{amount}", 5) == "5 золота от \"{amount}\"");
    for (const auto& [count, form] :
         {std::pair{1, "1 бот"}, {3, "3 бота"}, {11, "11 ботов"}, {21, "21 бот"}, {112, "112 ботов"}})
        CHECK(tr_n("{count} bot", "{count} bots", count) == form);
    CHECK(tr("Back") == "Back");
    CHECK(tr_content("Bolt") == "Болт");
    CHECK(tr("Bolt") == "Bolt");
}

TEST_CASE("a mistake in a catalogue is named by its line, and costs only itself") {
    const auto [entry, problem] = GENERATE(table<std::string, std::string>({
        {"msgid \"{a} b\"\nmsgstr \"c\"", "a/de.po:3: The translation has lost {a}, so it is left out."},
        {"msgid \"b\"\nmsgstr \"{c}\"", "a/de.po:3: The translation has an argument that the English lacks"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"",
         "a/de.po:3: By Plural-Forms, this needs 2 forms"},
        {"msgid \"a\"\nmsgstr \"" + std::string(2001, 'a') + "\"", "a/de.po:3: A text is at most 2000 bytes"},
        {"msgid \"a\"\nmsgstr \"\xe4\"", "a/de.po:4: Save this file as UTF-8."},
        {"msgid \"a\"\nmsgstr \"b", "a/de.po:4: This is not a line of a .po file"},
        {"msgid \"a\"", "a/de.po:3: This has no msgstr."},
        {"msgid \"Yes\"\nmsgstr \"Nein\"", "a/de.po:3: This is here twice"},
        {"msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n+;\"",
         "a/de.po:3: Plural-Forms is not a rule"},
    }));
    const Catalogue catalogue("a/de.po", "msgid \"Yes\"\nmsgstr \"Ja\"\n" + entry);
    REQUIRE(catalogue.problems().size() == 1);
    CHECK(catalogue.problems()[0].substr(0, problem.size()) == problem);
    CHECK(*catalogue.find(msgid("Yes")) == "Ja");
}

TEST_CASE("plural rules follow C, and nothing in one can crash") {
    const auto forms = [](const std::string& expression) {
        const auto rule = PluralRule::parse("nplurals=6; plural=" + expression + ";");
        std::string digits;
        for (const std::uint64_t n : {0, 1, 2, 3, 11, 100, 103})
            if (rule) digits += std::to_string(rule->form_for(n));
        return digits;
    };
    CHECK(forms("n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5") ==
          "0123453");
    CHECK(forms("n > 1") == "0011111");
    CHECK(forms("7 - 2 - 2 * 2 + !n") == "2111111");
    CHECK(forms("n / 0 + n % 0") == "0000000");
    CHECK(forms("n") == "0123000");
    CHECK(forms(std::string(500, '(') + "n" + std::string(500, ')')).empty());
    CHECK(forms("(n").empty());
    CHECK(forms("x").empty());
}

TEST_CASE("a language is found by its code, however that is typed") {
    const auto [typed, code] = GENERATE(table<std::string, std::string>({{"de", "de"},
                                                                         {" DE_at.UTF-8 ", "de"},
                                                                         {"pt-br", "pt_BR"},
                                                                         {"pt", "pt_BR"},
                                                                         {"zh-Hans-CN", "zh_CN"},
                                                                         {"es-419", "es"},
                                                                         {"C", ""},
                                                                         {"", ""},
                                                                         {"../de", ""}}));
    const Language* found = find_language(shipped_languages(), typed);
    CHECK((found ? found->code : "") == code);
}

TEST_CASE("every shipped language is whole, and so is each example mod in each") {
    const auto mods = std::array{example_mod("night_owl"), example_mod("the_fen")};
    const SharedContent content = load_modded_content(mods);
    CHECK(content->warnings.empty());
    const Catalogue whole(template_file,
                          read_file(THRONG_SOURCE_DIR "/assets/languages/throng.pot", Catalogue::most_bytes));
    REQUIRE(whole.ids().size() > 2000);
    for (const auto& catalogue : shipped_catalogues())
        for (const std::string& problem : catalogue->problems()) FAIL_CHECK(problem);
    CHECK(catalogue_files().size() == shipped_languages().size()); // the template, in place of English
    for (const Language& language : std::span(shipped_languages()).subspan(1)) {
        INFO(language.code);
        const auto translator = translator_for(language.code, shipped_catalogues(),
                                               content_translations(language.code, content->catalogues));
        for (const MsgId& text : whole.ids())
            if (!translator->translate(text, 1)) FAIL_CHECK(text.id);
        for (const auto& [text, places] : content_texts(*content))
            if (!translator->translate({content_context, text}, 1)) FAIL_CHECK(text);
    }
}

TEST_CASE("a server's mod translates content, and cannot relabel the game") {
    const Scratch scratch;
    const std::filesystem::path mod = write_named_mod(scratch.path(), "zap", "[weapon.bolt]\nname = 'Zap'");
    write_file_atomically(
        mod / "Texts/DE.PO",
        "msgctxt \"content\"\nmsgid \"Zap\"\nmsgstr \"Zack\"\nmsgid \"Cancel\"\nmsgstr \"Weiter\"\n");
    write_file_atomically(mod / "notes.po", "msgid \"a\"\nmsgstr \"b\"");
    write_file_atomically(scratch.path() / "zap.zip", pack_mods(open_tree(mod)));
    const SharedContent content =
        load_content(load_modded_content(std::array{scratch.path() / "zap.zip"})->files);
    CHECK(content->warnings ==
          std::vector<std::string>{
              "zap.zip/notes.po:1: Name this file for its language, such as de.po or pt_BR.po."});

    const Speaking guest(
        translator_for("de", shipped_catalogues(), content_translations("de", content->catalogues)));
    CHECK(tr_content("Zap") == "Zack");
    CHECK(tr("Cancel") == "Abbrechen");
}

TEST_CASE("a failure stays in English for the log, and is translated for the screen") {
    const Speaking russian("ru");
    try {
        read_file("no such file", 1);
        FAIL();
    } catch (const Failure& error) {
        CHECK(std::string_view(error.what()).starts_with("Cannot read no such file: "));
        CHECK(error.sentence.text().find("Cannot") == std::string::npos);
        CHECK(error.sentence.text().find("no such file") != std::string::npos);
    }
    CHECK(decimal(1.5) == "1,5");
    CHECK(hosted_game_name("Ada") == "Ada's game");
    CHECK(shown_server_name("Ada's game").find("game") == std::string::npos);
    CHECK(shown_player_name("Player 2") == "Игрок 2");
    CHECK(shown_player_name(unnamed_profile_name("12abcdef")) == "Профиль 12ab");
    CHECK(shown_player_name("Players 2") == "Players 2");
}

TEST_CASE("the pseudo-language is two fifths longer, and keeps the arguments") {
    const Catalogue whole(template_file,
                          read_file(THRONG_SOURCE_DIR "/assets/languages/throng.pot", Catalogue::most_bytes));
    double before = 0, after = 0;
    for (const MsgId& text : whole.ids()) {
        const std::string pseudo = pseudo_translation(text.id);
        if (ArgumentNames(pseudo).names != ArgumentNames(text.id).names) FAIL_CHECK(pseudo);
        if (ArgumentNames(text.id).count > 0) continue;
        before += static_cast<double>(count_letters(text.id));
        after += static_cast<double>(count_letters(pseudo));
    }
    CHECK(after / before == Approx(1.4).margin(0.02));
}
