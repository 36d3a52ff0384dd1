#include "client/screens/menus/profile_view.hpp"

#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/page.hpp"
#include "shared/storage/local_profiles.hpp"
#include "shared/storage/profile.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view export_prefix = "throng-profile";
constexpr std::size_t max_path_characters = 1000;
constexpr float outcome_height = 100;

std::string export_to_player(const Context& context) {
    const std::vector<fs::path> folders = user_folders();
    const fs::path folder = in_browser        ? fs::temp_directory_path()
                            : folders.empty() ? context.options.data_dir
                                              : folders.front();
    const std::string stem =
        fmt::format("{}-{}", export_prefix, short_key(context.profile->identity().public_key()));
    // An earlier export may have more in it than the profile has now.
    fs::path file = folder / (stem + ".json");
    for (int number = 2; fs::exists(file); ++number) file = folder / fmt::format("{}-{}.json", stem, number);
    export_profile(*context.profile, file);
    if constexpr (in_browser) page::download(file);
    return in_browser ? tr("Look for {file} among your downloads.", file.filename().string())
                      : tr("Wrote {file}.", file.string());
}

/// As a file manager or a shell copies one.
[[maybe_unused]] fs::path typed_file(std::string_view text) {
    text = trimmed(text);
    if (text.size() > 1 && text.front() == text.back() && (text.front() == '"' || text.front() == '\''))
        text = text.substr(1, text.size() - 2);
    if (text.starts_with("file://")) text.remove_prefix(std::string_view("file://").size());
    const std::vector<fs::path> folders = user_folders();
    return text.starts_with("~/") && !folders.empty() ? folders.back() / text.substr(2) : fs::path(text);
}

} // namespace

void ProfileView::find_choices(const Context& context) {
    choices_.emplace();
    const PublicKey own = context.profile->identity().public_key();
    std::map<PublicKey, std::string> names;
    for (const LocalProfile& profile : local_profiles(context.options.data_dir, own))
        names[profile.identity.public_key()] = profile.name;
    for (const auto& [file, key] : spare_profiles(context.options.data_dir))
        if (key != own)
            choices_->push_back({file, tr("Profile {key}", short_key(key)),
                                 names[key].empty()
                                     ? tr("Was in use here before")
                                     : tr("Plays here as {name}", shown_player_name(names[key]))});
    std::error_code unreadable;
    for (const fs::path& folder : user_folders())
        for (auto entry = fs::directory_iterator(folder, unreadable); entry != end(entry);
             entry.increment(unreadable))
            if (const std::string name = entry->path().filename().string();
                lower_case(name).starts_with(export_prefix) && lower_case(name).ends_with(".json"))
                choices_->push_back({entry->path(), name, folder.string()});
}

void ProfileView::take_up(Context& context, const fs::path& file) {
    exported_.clear();
    try {
        context.take_up_profile(file);
        imported_ = tr("You now play as profile {key}.", short_key(context.profile->identity().public_key()));
        has_failed_ = false;
    } catch (const std::runtime_error& error) {
        imported_ = sentence_of(error).text();
        has_failed_ = true;
    }
    choices_.reset();
}

void ProfileView::show_export(Context& context, Rect area) {
    Canvas& canvas = context.canvas;
    const Profile& profile = *context.profile;
    canvas.top_line(area, tr("Profile {key}", short_key(profile.identity().public_key())), Font::Heading,
                    bright);
    canvas.top_line(
        area, tr("Runs: {runs}  ·  Points: {points}", profile.career().receipts, profile.career().points),
        Font::Body, canvas.swatch(Hue::Yellow).base);
    area.cut_top(space::normal);
    canvas.paragraph(
        area,
        join_sentences({in_browser ? tr("This browser keeps your progress for this address only, and forgets "
                                        "it when its site data is cleared, or after long disuse.")
                                   : "",
                        tr("An export is a backup, and takes your progress to another computer or browser. "
                           "Whoever has the file can play as you.")}),
        Font::Body, muted);
    area.cut_top(space::wide);
    if (context.ui.button("export", area.cut_top(height::control, space::wide), tr("Export"))) {
        imported_.clear();
        try {
            exported_ = export_to_player(context);
            has_failed_ = false;
        } catch (const std::runtime_error& error) {
            exported_ = sentence_of(error).text();
            has_failed_ = true;
        }
        choices_.reset();
    }
    canvas.paragraph(area, exported_, Font::Small, canvas.swatch(has_failed_ ? Hue::Coral : Hue::Green).near);
}

void ProfileView::show_import(Context& context, Rect area) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    canvas.top_line(area, tr("Import"), Font::Heading, bright);
    if (context.visit)
        return canvas.paragraph(area, tr("Go back to the title screen to import a profile."), Font::Body,
                                muted);
    canvas.paragraph(
        area,
        ui.input.device() == Device::Pad
            ? tr("Choose an export. The profile that you have now is kept, and you can go back to it.")
            : tr("Choose an export, or drop one here. The profile that you have now is kept, and you can go "
                 "back to it."),
        Font::Body, muted);
    area.cut_top(space::normal);
    std::optional<fs::path> chosen = std::exchange(context.dropped_file, {});
    Rect row = area.cut_top(height::control, space::normal);
    if constexpr (in_browser) {
        if (ui.button("import", row, tr("Choose a file"))) page::ask_for_file();
    } else {
        bool ahead = ui.trailing_button("import", row, tr("Import"),
                                        typed_path_.empty() ? Ui::Style::Disabled : Ui::Style::Plain);
        ahead |= ui.text_field("file", row, tr("File"), typed_path_, max_path_characters, tr("Its path"));
        if (ahead && !typed_path_.empty()) chosen = typed_file(typed_path_);
    }
    Rect outcome = area.cut_top(imported_.empty() ? 0 : outcome_height);
    canvas.paragraph(outcome, imported_, Font::Small,
                     canvas.swatch(has_failed_ ? Hue::Coral : Hue::Green).near);

    if (!choices_) find_choices(context);
    ui.list("profiles", area, choices_->size(), {.height = height::large}, [&](std::size_t i, Rect place) {
        const Choice& choice = (*choices_)[i];
        if (ui.tile(fmt::format("profile {}", i), place, paper).activated) chosen = choice.file;
        place = place.inset(space::normal, space::hair);
        canvas.text(place.cut_top(place.h * 0.56f), choice.title, Font::Body, bright);
        canvas.text(place, choice.detail, Font::Tiny, muted);
    });
    if (chosen) take_up(context, *chosen);
}

void ProfileView::show(Context& context, Rect area) {
    const auto [own, other] = columns(area, {rest, rest}, space::vast);
    show_export(context, own);
    show_import(context, other);
}

} // namespace throng::client
