#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "fuzz/samples.hpp"
#include "fuzz/targets.hpp"
#include "wortkern/base/binary.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/learn/gaussian_process.hpp"
#include "wortkern/taggers/tagger_model.hpp"

namespace wortkern::fuzz {
namespace {

TEST(Fuzzing, EachTargetAcceptsItsSeeds) {
  for (const Target& target : all_targets()) {
    Seeds seeds;
    EXPECT_EQ(refusal([&] { seeds = target.seeds(); }), "") << target.name;
    EXPECT_FALSE(seeds.empty()) << target.name;
    for (const std::string& seed : seeds) EXPECT_EQ(refusal([&] { target.run(seed); }), "") << target.name;
  }
}

// findings/TARGET holds inputs that once were faults. They are refused now, unless their name ends in ".accepted".
TEST(Fuzzing, FindingsStayFixed) {
  const std::vector<Target> targets = all_targets();
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator(WORTKERN_FINDINGS)) {
    const auto target = std::ranges::find(targets, folder.filename().string(), &Target::name);
    ASSERT_TRUE(target != targets.end()) << folder;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
      const std::string message = refusal([&] { target->run(bytes_in(file)); });
      EXPECT_EQ(message.empty(), file.extension() == ".accepted") << file << ": " << message;
    }
  }
}

// Damage that takes larger files than the fuzzer makes.

TEST(Fuzzing, DeepNestingIsReadOrRefused) {
  constexpr std::size_t kDepth = 100'000;
  const std::string elements = nested("<a>", "b", "</a>", kDepth);
  const std::vector<std::tuple<std::string, std::string, bool>> cases{
      {"brackets", nested("(A ", "(B b)", ")", kDepth), true},
      {"jsonl", R"({"text":"a","m":)" + nested("[", "1", "]", kDepth) + '}', false},
      {"matrix-json", nested("[", "1", "]", kDepth), true},
      {"rtf", "{\\rtf1 " + nested("{", "a", "}", kDepth) + '}', false},
      {"html", nested("<div>", "a", "</div>", kDepth), true},
      {"tei", "<TEI><text><p>" + elements + "</p></text></TEI>", true},
      {"tcf",
       "<D-Spin><TextCorpus><text>a</text><parsing><parse>" +
           nested("<constituent cat='A'>", "", "</constituent>", kDepth) + "</parse></parsing></TextCorpus></D-Spin>",
       true},
      {"docx", "@@word/document.xml\n<document><body><p>" + elements + "</p></body></document>", false},
      {"services", "<services>" + elements + "</services>", false},
      {"search", nested("(A ", "B", ")", 400), false}};
  const std::vector<Target> targets = all_targets();
  for (const auto& each : cases) {
    const auto target = std::ranges::find(targets, std::get<0>(each), &Target::name);
    ASSERT_TRUE(target != targets.end());
    const std::string message = refusal([&] { target->run(std::get<1>(each)); });
    EXPECT_EQ(message.empty(), std::get<2>(each)) << target->name << ": " << message;
  }
}

TEST(Fuzzing, TaggersNestedWithoutEndAreRefused) {
  const TaggerOptions options;
  BinaryWriter writer;
  for (int depth = 0; depth < 50'000; ++depth) {
    writer.write(std::uint8_t{0}, options.method, options.members, options.meta, std::string(), std::string(),
                 options.threshold, std::vector<std::string>(), std::size_t{1}, std::string("tagger"));
  }
  BinaryReader reader(writer.bytes(), "a.model");
  EXPECT_THROW(TaggerModel::load(reader), InputError);
}

TEST(Fuzzing, NoMatrixIsMadeForRowsThatAreMissing) {
  const Uncertainty empty;
  BinaryWriter writer;
  writer.write(empty.noise, empty.amplitude, decltype(empty.order)(2'000'000));
  BinaryReader reader(writer.bytes(), "a.model");
  EXPECT_THROW(Uncertainty::load(reader), InputError);
}

}  // namespace
}  // namespace wortkern::fuzz
