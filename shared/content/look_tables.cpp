#include "shared/content/look_tables.hpp"

#include "shared/base/embedded.hpp"
#include "shared/content/toml_text.hpp"
#include <span>

namespace throng {

std::span<const EmbeddedFile> look_files();

const toml::table& look_tables() {
    static const toml::table tables = [] {
        toml::table all;
        for (const EmbeddedFile& file : look_files())
            for (auto&& [name, table] : parse_toml(file.bytes, file.name)) all.insert(name, std::move(table));
        return all;
    }();
    return tables;
}

} // namespace throng
