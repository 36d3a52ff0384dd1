#include "shared/content/art/reading.hpp"

#include "shared/base/text.hpp"
#include "shared/content/layers.hpp"
#include "shared/math/hash.hpp"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr std::size_t max_drawing_bytes = 4096;
constexpr int brightest = 0xffffff;
// With the built-in ones. So many fit in a texture 4,096 pixels high, and are baked in a second or two.
constexpr std::size_t most_shapes = 1150, largest_total_size = 40000;
/// Of `use` steps, which can make far more work than there is text.
constexpr std::size_t most_used_bytes = 4 << 20;

std::uint64_t shape_of(const Silhouette& drawing) {
    std::vector<float> numbers;
    for (const Stroke& stroke : drawing) {
        numbers.insert(numbers.end(), {static_cast<float>(stroke.figure), static_cast<float>(stroke.paint),
                                       stroke.origin.x, stroke.origin.y, stroke.axis.x, stroke.axis.y,
                                       stroke.mirrored ? -stroke.scale : stroke.scale});
        numbers.insert(numbers.end(), stroke.sizes.begin(), stroke.sizes.end());
        for (const Vec2 point : stroke.points) numbers.insert(numbers.end(), {point.x, point.y});
    }
    return hash_bytes({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
}

class LookReader {
public:
    LookReader(Loading& loading, Art& art) : loading_(&loading), art_(&art) {}

    void read() {
        gather_drawings();
        for (std::size_t i = 0; i < loading_->ids("look.fill").size(); ++i)
            fills_.push_back(read_fill(loading_->reader_of("look.fill", i)));
        for (std::size_t family = 0; family < count_of<Family>; ++family) {
            const std::string kind = kind_of(family);
            const std::vector<std::string>& ids = loading_->ids(kind);
            // The others take from it what they leave out.
            const std::size_t unknown = std::ranges::find(ids, "unknown") - ids.begin();
            LookDef usual;
            read_look(static_cast<Family>(family), loading_->reader_of(kind, unknown), usual);
            for (std::size_t i = 0; i < ids.size(); ++i) {
                LookDef& look = art_->looks[family][ids[i]] = usual;
                if (i == unknown) continue;
                look.spin = 0;
                look.kick = -1;
                look.shot = look.sound = "";
                read_look(static_cast<Family>(family), loading_->reader_of(kind, i), look);
            }
        }
        warn_of_unseen();
    }

private:
    static std::string kind_of(std::size_t family) { return fmt::format("look.{}", family_names[family]); }

    /// All that `use` can name.
    void gather_drawings() {
        Section& parts = loading_->sections["look.part"];
        parts.ids = {"look.part"};
        parts.layers.resize(1);
        parts.layers[0].insert(parts.layers[0].begin(), built_in_looks()["part"].as_table());
        for (const toml::table* layer : parts.layers[0])
            for (const auto& [name, node] : entries_of(*layer)) {
                const auto text = node->value_exact<std::string_view>();
                if (text && text->size() <= max_drawing_bytes)
                    drawings_[name] = *text;
                else
                    report(loading_->problems, node->source(),
                           fmt::format("A part is a drawing in quotes, of at most {} bytes.",
                                       max_drawing_bytes));
            }
        if (loading_->info) loading_->info->keys["look.part"].kind = KeyInfo::Kind::Any;
        for (std::size_t family = 0; family < count_of<Family>; ++family) {
            const Section& section = loading_->sections.at(kind_of(family));
            for (std::size_t i = 0; i < section.ids.size(); ++i)
                for (const toml::table* layer : section.layers[i])
                    if (const auto text = (*layer)["draw"].value_exact<std::string_view>())
                        drawings_[fmt::format("{}.{}", family_names[family], section.ids[i])] = *text;
        }
    }

    std::string_view drawing_named(std::string_view name) {
        const auto found = drawings_.find(name);
        if (found == drawings_.end())
            throw std::runtime_error(
                fmt::format("There is no drawing '{}' to use.", clean_text(name, 2 * max_id_bytes)));
        used_bytes_ += found->second.size() + name.size();
        if (used_bytes_ > most_used_bytes) throw std::runtime_error("The drawings use each other too often.");
        loading_->looks_used.emplace(name);
        return found->second;
    }

    static Fill read_fill(TableReader reader) {
        Fill fill;
        reader.choice("pattern", fill.pattern, {"solid", "drift", "linear", "radial", "diagonal"});
        reader.choice("colour", fill.colouring, {"solid", "mix", "ramp"});
        reader.choice("dither", fill.bayer, {"off", "bayer"});
        reader.choice("cell", fill.dots, {"none", "dots"});
        reader.finish();
        return fill;
    }

    static FloorDef read_floor(TableReader& reader) {
        FloorDef floor;
        reader.whole("colour", floor.colour, 0, brightest);
        std::vector<float> tile{floor.tile.x};
        reader.numbers("tile", tile, 16, 8000, 2);
        floor.tile = {tile.front(), tile.back()};
        reader.number("stagger", floor.stagger, 0, 1);
        reader.number("slant", floor.slant, -2, 2);
        reader.number("wave", floor.wave, 0, 1);
        reader.number("checker", floor.checker, 0, 1);
        reader.number("mottle", floor.mottle, 0, 1);
        reader.number("seam", floor.seam, 0, 1);
        reader.finish();
        return floor;
    }

    void read_shape(TableReader& reader, LookDef& look) {
        std::string text;
        reader.text("draw", text, max_drawing_bytes);
        const Asset picture = read_asset(*loading_, reader, "picture", "draw", FileKind::Picture);
        if (total_size_ > largest_total_size || shapes_.size() > most_shapes) return;
        try {
            if (picture.bytes) {
                look.drawing.clear();
                look.picture = picture;
                look.shape = hash_bytes(*picture.bytes);
            } else if (reader.has("draw")) {
                look.drawing =
                    parse_silhouette(text, [this](std::string_view name) { return drawing_named(name); });
                look.picture = {};
                look.shape = shape_of(look.drawing);
            }
        } catch (const std::runtime_error& error) {
            return reader.complain("draw", error.what());
        }
        if (shapes_.insert(look.shape).second) total_size_ += size_of(look.drawing);
        if (total_size_ > largest_total_size || shapes_.size() > most_shapes)
            reader.complain("draw", fmt::format("With the built-in ones, there can be {} drawings and "
                                                "pictures, with {} figures and corners in all.",
                                                most_shapes, largest_total_size));
    }

    void read_name(TableReader& reader, std::string_view key, std::string_view kind, std::string& name) {
        DefIndex place = no_def;
        reader.word(key, place, loading_->ids(kind), key);
        if (place != no_def) name = loading_->ids(kind)[place];
    }

    void read_map_keys(TableReader& reader, LookDef& look) {
        for (TableReader& floor : reader.tables("floor")) look.floor = read_floor(floor);
        reader.choice("tide", look.tide, hues_);
        std::vector<DefIndex> marks;
        reader.words("marks", marks, loading_->ids("look.sign"), "sign");
        if (reader.has("marks")) look.marks.clear();
        for (const DefIndex mark : marks)
            loading_->looks_used.insert("sign." + look.marks.emplace_back(loading_->ids("look.sign")[mark]));
    }

    void read_look(Family family, TableReader reader, LookDef& look) {
        read_shape(reader, look);
        reader.choice("hue", look.hue, hues_);
        DefIndex fill = no_def;
        reader.word("fill", fill, loading_->ids("look.fill"), "fill");
        if (fill != no_def) look.fill = fills_[fill];
        if (family == Family::Shot || family == Family::Terrain) reader.number("spin", look.spin, -60, 60);
        if (family != Family::Shot && family != Family::Sign)
            read_name(reader, "shot", "look.shot", look.shot);
        loading_->looks_used.insert("shot." + look.shot);
        if (family != Family::Sign) {
            read_name(reader, "sound", "sound", look.sound);
            reader.number("kick", look.kick, 0, 20);
        }
        if (family == Family::Map) read_map_keys(reader, look);
        if (std::vector<float> paint; family == Family::Terrain) {
            reader.numbers("paint", paint, 0, brightest, 2);
            if (!paint.empty())
                look.paint = {static_cast<int>(paint.front()), static_cast<int>(paint.back())};
        }
        reader.finish();
    }

    void warn_of_unseen() {
        for (std::size_t family = 0; family < count_of<Family>; ++family) {
            const Section& section = loading_->sections.at(kind_of(family));
            for (std::size_t i = 0; i < section.ids.size(); ++i)
                if (is_mods(*loading_, section, i) && !loading_->looks_used.contains(fmt::format(
                                                          "{}.{}", family_names[family], section.ids[i])))
                    report(loading_->content.warnings, section.layers[i].front()->source(),
                           fmt::format("This is never seen, since nothing has '{}' as its {} look.",
                                       section.ids[i], family_names[family]));
        }
    }

    Loading* loading_;
    Art* art_;
    std::vector<std::string> hues_{hue_names.begin(), hue_names.end()};
    std::vector<Fill> fills_;
    ByName<std::string_view> drawings_;
    std::set<std::uint64_t> shapes_;
    std::size_t total_size_ = 0, used_bytes_ = 0;
};

} // namespace

void read_looks(Loading& loading, Art& art) {
    LookReader(loading, art).read();
}

} // namespace throng
