#include "client/ui/clipboard.hpp"

#include "shared/base/text.hpp"
#include "shared/platform/page.hpp"
#include "shared/platform/process.hpp"

#include <SDL_clipboard.h>

#include <memory>

namespace throng::client {

bool copy_to_clipboard(const std::string& text) {
    if constexpr (in_browser) page::copy_text(text);
    return SDL_SetClipboardText(text.c_str()) == 0;
}

std::string clipboard_on_one_line() {
    const std::unique_ptr<char, decltype(&SDL_free)> pasted(SDL_GetClipboardText(), SDL_free);
    return std::string(trimmed(on_one_line(pasted ? pasted.get() : "")));
}

} // namespace throng::client
