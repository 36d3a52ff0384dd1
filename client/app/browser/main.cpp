#include "client/app/browser/tab.hpp"
#include "client/app/command_line.hpp"
#include "shared/base/errors.hpp"
#include "shared/platform/page.hpp"

int main(int argc, char** argv) {
    using namespace throng;
    try {
        const auto tab = std::make_shared<client::Tab>(client::read_options(argc, argv).value());
        page::run({[tab] { return tab->frame(); }, [tab] { return tab->describe(); }});
    } catch (const UsageError& error) {
        const std::string cause = error.sentence.text();
        page::fail(tr("Something is wrong after the ? in this link. {cause}",
                      cause.substr(0, cause.find(" (see --help)"))));
    } catch (const std::exception& error) {
        page::fail(sentence_of(error).text());
    }
}
