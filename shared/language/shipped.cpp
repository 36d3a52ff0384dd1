#include "shared/language/languages.hpp"

namespace throng {

const Catalogues& shipped_catalogues() {
    static const Catalogues catalogues = [] {
        Catalogues all;
        for (const EmbeddedFile& file : catalogue_files())
            if (file.name != template_file) all.push_back(std::make_shared<Catalogue>(file.name, file.bytes));
        return all;
    }();
    return catalogues;
}

} // namespace throng
