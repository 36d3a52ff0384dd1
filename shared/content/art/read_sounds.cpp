#include "shared/content/art/reading.hpp"

#include "shared/base/text.hpp"

#include <fmt/format.h>

#include <sstream>

namespace throng {
namespace {

// A guest's game makes all that a server asks for, so each of these is a few times what the built-in sounds
// need.
constexpr float most_kept_seconds = 400;   ///< of all effects, at all their pitches
constexpr float most_voice_seconds = 1500; ///< that are synthesised for those, or for one theme
constexpr float most_mixed_seconds = 20000, longest_theme_seconds = 120;
constexpr std::size_t most_layers = 12, most_notes_bytes = 16 << 10, largest_chord = 6;

float length_of(const Timbre& timbre) {
    float seconds = 0;
    for (const Voice& voice : timbre.voices)
        seconds = std::max(seconds, voice.at + voice.every * static_cast<float>(voice.notes.size() - 1) +
                                        voice.seconds);
    return seconds;
}

float voice_seconds_of(const Timbre& timbre) {
    float seconds = 0;
    for (const Voice& voice : timbre.voices)
        seconds += voice.seconds * static_cast<float>(voice.notes.size());
    return seconds;
}

Voice read_voice(TableReader& reader) {
    Voice voice;
    reader.choice("wave", voice.wave, {"sine", "triangle", "square", "saw", "noise"});
    reader.numbers("hz", voice.hz, 1, 20000, 2);
    reader.numbers("lowpass", voice.lowpass, 1, 20000, 2);
    reader.number("highpass", voice.highpass, 1, 20000);
    reader.number("at", voice.at, 0, longest_sound_seconds);
    reader.number("seconds", voice.seconds, 0.005f, longest_sound_seconds);
    reader.number("attack", voice.attack, 0, longest_sound_seconds);
    reader.number("gain", voice.gain, 0, 8);
    reader.flag("hold", voice.hold);
    reader.numbers("notes", voice.notes, -48, 48, 32);
    reader.number("every", voice.every, 0, longest_sound_seconds);
    reader.finish();
    return voice;
}

void read_timbre(TableReader& reader, Timbre& timbre) {
    reader.number("gain", timbre.gain, 0, 2);
    for (TableReader& voice : reader.tables("voices")) timbre.voices.push_back(read_voice(voice));
    if (length_of(timbre) > longest_sound_seconds)
        reader.complain("voices", fmt::format("A sound lasts at most {} seconds.", longest_sound_seconds));
}

void read_sound(Loading& loading, TableReader& reader, SoundDef& sound) {
    read_timbre(reader, sound.timbre);
    sound.recording = read_asset(loading, reader, "file", "voices", FileKind::Recording);
    if (sound.timbre.voices.empty() && !reader.has("file"))
        reader.complain("voices", "A sound needs 'voices' or a 'file'.");
    reader.whole("cap", sound.cap, 1, 16);
    reader.number("gap", sound.gap, 0.01f, 60);
    reader.flag("tuned", sound.tuned);
    reader.numbers("climb", sound.climb, -24, 48, 32);
    if (!sound.recording.bytes) return;
    const auto is_beside_it = [&](std::string_view key) {
        return reader.has(key) && loading.removals.part_of(reader.source_of(key)) > 0;
    };
    for (const char* key : {"tuned", "climb"})
        if (is_beside_it(key)) reader.note_unused({key}, "beside 'file'", loading.content.warnings);
    sound = {
        {is_beside_it("gain") ? sound.timbre.gain : Timbre{}.gain}, sound.recording, sound.cap, sound.gap};
}

/// Semitones above A4 of a note such as "c#3". A drum's "x" is 0.
std::optional<int> note_number(std::string_view note) {
    if (note == "x") return 0;
    const std::size_t letter =
        note.empty() || note[0] == '.' ? std::string::npos : std::string_view("c.d.ef.g.a.b").find(note[0]);
    const bool is_sharp = note.size() == 3 && note[1] == '#';
    if (letter == std::string::npos || (note.size() != 2 && !is_sharp) || note.back() < '0' ||
        note.back() > '8')
        return {};
    return static_cast<int>(letter) + (is_sharp ? 1 : 0) + 12 * (note.back() - '0') - 57;
}

void read_notes(TableReader& reader, ThemeLayer& layer) {
    std::string notes;
    reader.text("notes", notes, most_notes_bytes);
    std::istringstream words(lower_case(notes));
    for (std::string word; words >> word;) {
        if (word == "|") continue;
        std::vector<int>& chord = layer.steps.emplace_back();
        std::istringstream parts(word == "." ? "" : word);
        for (std::string note; std::getline(parts, note, '+');) {
            const std::optional<int> number = note_number(note);
            if (!number || chord.size() == largest_chord)
                return reader.complain(
                    "notes",
                    fmt::format(
                        "'{}' is not a note such as C#4, a chord of up to {} such as A3+E4, 'x' or '.'.",
                        clean_text(word, max_id_bytes), largest_chord));
            chord.push_back(*number);
        }
    }
    if (layer.steps.empty()) reader.complain("notes", "A layer needs 'notes'.");
}

bool is_too_dense(const Art& art, const ThemeDef& theme) {
    float synthesised = 0, mixed = 0;
    for (const ThemeLayer& layer : theme.layers) {
        const auto instrument = art.instruments.find(layer.instrument);
        if (instrument == art.instruments.end() || layer.steps.empty()) continue;
        std::set<int> distinct;
        float played = 0, echoes = 0;
        for (std::size_t step = 0; static_cast<float>(step) * layer.step < static_cast<float>(theme.beats);
             ++step) {
            const std::vector<int>& chord = layer.steps[step % layer.steps.size()];
            distinct.insert(chord.begin(), chord.end());
            played += static_cast<float>(chord.size());
        }
        for (float gain = 1; gain > faintest_echo; gain *= layer.echo) ++echoes;
        synthesised += static_cast<float>(distinct.size()) * voice_seconds_of(instrument->second);
        mixed += played * echoes * length_of(instrument->second);
    }
    return synthesised > most_voice_seconds || mixed > most_mixed_seconds;
}

void read_theme(Loading& loading, TableReader& reader, const Art& art, ThemeDef& theme) {
    const std::vector<std::string>& instruments = loading.ids("instrument");
    reader.require({"layer"});
    reader.number("bpm", theme.bpm, 40, 300);
    reader.whole("beats", theme.beats, 1, 256);
    for (TableReader& table : reader.tables("layer")) {
        ThemeLayer& layer = theme.layers.emplace_back();
        DefIndex instrument = no_def;
        table.require({"instrument"});
        table.word("instrument", instrument, instruments, "instrument");
        if (instrument != no_def) layer.instrument = instruments[instrument];
        read_notes(table, layer);
        table.number("step", layer.step, 0.125f, 16);
        table.number("echo", layer.echo, 0, 0.7f);
        table.number("from", layer.from, 0, 1);
        table.number("pan", layer.pan, -1, 1);
        table.finish();
    }
    if (static_cast<float>(theme.beats) * 60 / theme.bpm > longest_theme_seconds ||
        theme.layers.size() > most_layers)
        reader.complain("beats", fmt::format("A theme has at most {} layers and {} seconds.", most_layers,
                                             longest_theme_seconds));
    else if (is_too_dense(art, theme))
        reader.complain("layer", "This theme would take too long to make; give it fewer or shorter notes.");
}

template <class Def>
void read_named(Loading& loading, std::string_view kind, ByName<Def>& table,
                const std::function<void(TableReader&, Def&)>& read) {
    for (std::size_t i = 0; i < loading.ids(kind).size(); ++i) {
        TableReader reader = loading.reader_of(kind, i);
        read(reader, table[loading.ids(kind)[i]]);
        reader.finish();
    }
}

} // namespace

void read_sounds(Loading& loading, Art& art) {
    float kept = 0, synthesised = 0;
    read_named<SoundDef>(loading, "sound", art.sounds, [&](TableReader& reader, SoundDef& sound) {
        const bool was_within = kept <= most_kept_seconds && synthesised <= most_voice_seconds;
        read_sound(loading, reader, sound);
        kept += static_cast<float>(sound.pitches()) * length_of(sound.timbre);
        synthesised += static_cast<float>(sound.pitches()) * voice_seconds_of(sound.timbre);
        if (was_within && (kept > most_kept_seconds || synthesised > most_voice_seconds))
            reader.complain(
                "voices",
                "From here on the sounds would take too long to make; shorten some, or make them 'tuned'.");
    });
    read_named<Timbre>(loading, "instrument", art.instruments, [](TableReader& reader, Timbre& timbre) {
        reader.require({"voices"});
        read_timbre(reader, timbre);
    });
    read_named<ThemeDef>(loading, "theme", art.themes, [&](TableReader& reader, ThemeDef& theme) {
        read_theme(loading, reader, art, theme);
    });
}

} // namespace throng
