#include "shared/base/log.hpp"
#include "shared/math/random.hpp"
#include "shared/platform/files.hpp"
#include "tests/fuzz/target.hpp"

// libFuzzer owns `main` and ignores flags with two dashes. --target=NAME picks the target, and --seeds=FOLDER
// first writes its starting inputs there.
namespace {

using namespace throng;

const fuzz::Target* chosen = nullptr;

constexpr std::string_view digits = "0123456789";
constexpr std::array<std::string_view, 24> awkward_numbers{
    "0",      "1",   "2",    "3",          "4",          "5",           "6",          "17",
    "100",    "255", "256",  "1000",       "65534",      "65535",       "-1",         "-1000",
    "0.0001", "1e6", "1e30", "1000000000", "2147483647", "-2147483648", "4294967295", "9223372036854775807"};

} // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    using namespace fuzz;
    silence_log();
    const auto flag = [&](std::string_view start) {
        for (const std::string_view word : std::span(*words, *count))
            if (word.starts_with(start)) return word.substr(start.size());
        return std::string_view{};
    };
    for (const Target* target :
         {&hub_port,   &routes,          &handshake,   &a2s,       &rcon,       &web_port, &messages,
          &inputs,     &snapshots,       &session,     &content,   &mod_zip,    &art,      &content_pieces,
          &checkpoint, &packed_keyframe, &saved_steps, &input_log, &submission, &profile,  &allocator,
          &catalogue})
        if (target->name == flag("--target=")) chosen = target;
    expect(chosen != nullptr, "--target= names a target");
    if (const std::filesystem::path folder = flag("--seeds="); !folder.empty())
        for (int number = 0; const Bytes& seed : chosen->seeds())
            write_file_atomically(folder / ("seed-" + std::to_string(++number)), text_of(seed));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({data, size});
    return 0;
}

/// Changing bytes seldom gets past a text's syntax, so most of its mutations replace one number.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    Random random{seed};
    if (!chosen->is_text || size == 0 || random.chance(0.35f)) return LLVMFuzzerMutate(data, size, most);
    std::string text(fuzz::text_of({data, size}));
    const std::size_t digit = text.find_first_of(digits, random.below(size));
    if (digit == std::string::npos) return LLVMFuzzerMutate(data, size, most);
    constexpr std::string_view in_a_number = "0123456789.-";
    const std::size_t first = text.find_last_not_of(in_a_number, digit) + 1;
    text.replace(first, text.find_first_not_of(in_a_number, digit) - first,
                 awkward_numbers[random.below(awkward_numbers.size())]);
    return text.copy(reinterpret_cast<char*>(data), most);
}
