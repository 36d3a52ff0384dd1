#include "shared/base/text.hpp"
#include "shared/language/languages.hpp"
#include "tests/fuzz/target.hpp"

namespace throng::fuzz {
namespace {

void translate_with(ByteView input) {
    const auto read = std::make_shared<Catalogue>("mod/de.po", text_of(input));
    expect(read->problems().size() <= Catalogue::most_problems, "a catalogue's problems are few");
    // The pseudo-language is made from the code's English, whatever a catalogue says.
    if (read->language() == pseudo_code) return;
    set_translator(translator_for(read->language(), {read}));
    for (const MsgId& text : read->ids())
        for (const std::int64_t count : {0, 1, 2, 11, 1 << 30})
            expect(!read->find(text) || is_plain_utf8(tr_n(text, count, "a", 2)),
                   "a translation is one clean line");
    set_translator(nullptr);
}

std::vector<Bytes> catalogue_seeds() {
    std::vector<Bytes> seeds{copy_of("#, fuzzy\nmsgid \"a\"\nmsgstr \"b\"\n\n#~ msgid \"c\"\n")};
    for (const EmbeddedFile& file : catalogue_files()) {
        const std::string_view text = file.bytes;
        const std::size_t plural = text.rfind("\n\n", text.find("msgid_plural"));
        seeds.push_back(copy_of(std::string(text.substr(0, text.find("\n\n", 900)))
                                    .append(text.substr(plural, text.find("\n\n", plural + 300) - plural))));
    }
    return seeds;
}

} // namespace

const Target catalogue{"catalogue", translate_with, catalogue_seeds, true};

} // namespace throng::fuzz
