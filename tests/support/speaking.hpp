#pragma once

#include "shared/language/languages.hpp"

namespace throng {

/// The process is in that language while this lasts.
struct Speaking {
    explicit Speaking(std::shared_ptr<const Translator> translator) { set_translator(std::move(translator)); }
    explicit Speaking(std::string_view code) : Speaking(translator_for(code, shipped_catalogues())) {}
    ~Speaking() { set_translator(nullptr); }
    Speaking(const Speaking&) = delete;
    Speaking& operator=(const Speaking&) = delete;
};

} // namespace throng
