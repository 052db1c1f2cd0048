#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>

#include "kernels/naive_kernels.hpp"
#include "support/corpora.hpp"
#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/kernels/layer_kernels.hpp"
#include "wortkern/kernels/shared_substrings.hpp"

namespace wortkern {
namespace {

const std::vector<std::string> kKernels{"constant",
                                        "length",
                                        "exponential:1",
                                        "exponential:1.0000000001",
                                        "exponential:1.7",
                                        "spectrum:1",
                                        "spectrum:3",
                                        "spectrum:12",
                                        "spectrum:14",
                                        "bounded:2",
                                        "bounded:11",
                                        "bounded:15",
                                        "bag"};

/// Random texts among empty, repetitive, duplicate and overlapping ones.
Corpus awkward_corpus(Random& random, std::size_t size, std::size_t longest) {
  const std::vector<std::vector<std::string>> alphabets{
      {"a", "b"}, {"a", "ä", "🙂", "$", std::string(1, '\0'), " "}, {"der ", "die ", "das ", "[", ", "}};
  const auto& alphabet = alphabets[random.below(alphabets.size())];
  std::vector<std::string> texts{random_text(random, alphabet, longest / alphabet[0].size())};
  while (texts.size() < size) {
    const std::string earlier = texts[random.below(texts.size())];
    const std::u32string letters = to_code_points(earlier);
    std::string excerpt;
    for (const char32_t letter : letters.substr(random.below(letters.size()), longest / 2))
      append_utf8(excerpt, letter);
    const std::string fresh = random_text(random, alphabet, random.below(longest / alphabet[0].size()));
    const std::vector<std::string> choices{
        "", std::string(random.below(longest), 'a'), earlier, excerpt, fresh, fresh, fresh};
    texts.push_back(choices[random.below(choices.size())]);
  }
  return corpus_of(texts);
}

Kernel with_random_weighting(Random& random, const std::string& name) {
  Kernel kernel = parse_kernel(name);
  kernel.counts = static_cast<Counts>(random.below(3));
  kernel.idf = random.below(2) == 1;
  return kernel;
}

void check_against_reference(Random& random, const Corpus& corpus, Layer layer, const Kernel& kernel) {
  SCOPED_TRACE(to_string(kernel));
  LayerKernels kernels({&corpus}, layer, {});
  const auto requests = naive::requests(random, corpus.documents.size());
  const auto table =
      naive::substring_kernel(kernels.sequences(), kernel, naive::weight_of(kernel), requests[0].reference);
  for (const GramRequest& request : requests) {
    EXPECT_TRUE(naive::agrees(kernels.gram<double>(kernel, request), table, request));
    EXPECT_TRUE(naive::agrees(kernels.gram<float>(kernel, request), table, request));
  }
}

double similarity(const std::string& x, const std::string& y, const std::string& kernel, Layer layer = Layer::kChars,
                  const Matching& matching = {}) {
  const Corpus corpus = corpus_of({x, y});
  return LayerKernels({&corpus}, layer, matching)
      .gram<double>(parse_kernel(kernel), {{0, 1}, {1, 2}, {0, 2}, false})
      .values[0][0];
}

TEST(SubstringKernels, MatchTheDefinitionOnAwkwardCorpora) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Corpus corpus = awkward_corpus(random, 2 + random.below(10), 28);
    for (const std::string& name : kKernels) {
      check_against_reference(random, corpus, seed % 4 == 3 ? Layer::kTokens : Layer::kChars,
                              with_random_weighting(random, name));
    }
  }
}

TEST(SubstringKernels, MatchTheDefinitionInPanelsOnEveryInstructionSet) {
  Random random(1);
  const Corpus corpus = awkward_corpus(random, 150, 16);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    check_against_reference(random, corpus, Layer::kChars, with_random_weighting(random, "constant"));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SubstringKernels, MatchTheDefinitionOnLargeAlphabets) {
  Random random(2);
  std::vector<std::string> phrases;
  for (char32_t letter = 0x4E00; letter < 0x4E00 + 900; letter += 3) {
    for (const char32_t offset : {0, 1, 2})
      append_utf8(offset == 0 ? phrases.emplace_back() : phrases.back(), letter + offset);
  }
  Corpus corpus;
  for (int i = 0; i < 50; ++i) add_document(corpus, random_text(random, phrases, 6));
  add_document(corpus, corpus.documents[0].text);
  for (const char* name : {"constant", "bounded:12", "spectrum:3"}) {
    check_against_reference(random, corpus, Layer::kChars, with_random_weighting(random, name));
  }
}

TEST(SubstringKernels, GiveTheSameBitsOverManyRoundsAtAnyThreadCount) {
  Random random(3);
  Corpus corpus;
  for (int i = 0; i < 200; ++i) add_document(corpus, random_text(random, {"a", "b", "c", "d", "ab", "e "}, 400));
  const Kernel kernel = with_random_weighting(random, "exponential:1.3");
  const auto compute = [&](std::size_t threads, const GramRequest& request) {
    set_thread_count(threads);
    return LayerKernels({&corpus}, Layer::kChars, {}).gram<double>(kernel, request).values;
  };
  GramRequest request = GramRequest::square({0, 200});
  int rounds = 0;
  request.on_progress = [&](double) { ++rounds; };
  const Matrix<double> one = compute(1, request);
  EXPECT_GT(rounds, 1);
  const Matrix<double> many = compute(0, request);
  EXPECT_TRUE(std::equal(one[0], one[200], many[0]));
  // One column alone takes neither panels nor the symmetric path.
  const Matrix<double> column = compute(0, {{0, 200}, {7, 8}, {0, 200}});
  for (std::size_t row = 0; row < 200; ++row) EXPECT_NEAR(column[row][0], one[row][7], 1e-12);
}

TEST(SubstringKernels, WorkedExamples) {
  EXPECT_EQ(similarity("abab", "ab", "constant"), 6);  // a, b and ab, each twice
  EXPECT_EQ(similarity("abab", "ab", "length"), 8);
  EXPECT_EQ(similarity("Bär", "Böe", "spectrum:2"), 0);
  EXPECT_EQ(similarity("Bär", "Ba\u0308r", "spectrum:3"), 1);
  EXPECT_EQ(similarity("", "", "constant"), 0);
  const double n = 50'000;
  const std::string run(50'000, 'a');
  EXPECT_EQ(similarity(run, run, "constant"), n * (n + 1) * (2 * n + 1) / 6);
}

TEST(Layers, CutAndFilter) {
  EXPECT_EQ(similarity("Der Hund, der bellt.", "der  Hund\u00a0.", "bag", Layer::kTokens), 3);
  EXPECT_EQ(similarity("Der Hund, der bellt.", "der Hund.", "bag", Layer::kTokens, {.fold_case = true}), 4);
  EXPECT_EQ(similarity("ja, gut", "ja gut!", "spectrum:2", Layer::kTokens, {.no_punctuation = true}), 1);
  EXPECT_EQ(similarity("a-b", "ab", "spectrum:2", Layer::kChars, {.no_punctuation = true}), 1);
  EXPECT_EQ(similarity("aäb", "ab", "spectrum:2", Layer::kChars, {.remove = "ä"}), 1);
  EXPECT_EQ(similarity("Häuser", "Haus", "bag", Layer::kStems, {.language = "de"}), 1);
  EXPECT_EQ(similarity("ja,gut", "ja , gut", "spectrum:8", Layer::kTokens, {.spell_out = true}), 1);
  EXPECT_THROW(similarity("a", "b", "bag", Layer::kStems, {.language = "xx"}), UsageError);
}

TEST(Kernel, RefusesBadParameters) {
  for (const char* text : {"spectrum", "spectrum:0", "spectrum:-1", "spectrum:2.5", "exponential:0.5",
                           "exponential:inf", "bag:2", "dictionary:", "spektrum:3"}) {
    EXPECT_THROW(parse_kernel(text), UsageError) << text;
  }
}

TEST(DictionaryKernel, MatchesTheDefinition) {
  const ScratchFolder folder;
  const auto file = folder.write("entries.txt", "a\t0.5\r\nab\r\n\r\nab\t1\r\nzz\t3\r\naaaaaaaaaaaaaa\t2\r\n");
  const std::map<naive::Substring, double> listed{{{'a'}, 0.5}, {{'a', 'b'}, 1}, {naive::Substring(14, 'a'), 2}};
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const Corpus corpus = awkward_corpus(random, 12, 28);
    LayerKernels kernels({&corpus}, Layer::kChars, {});
    const Kernel kernel = with_random_weighting(random, "dictionary:" + file.string());
    const auto weight = [&](const naive::Substring& entry) { return listed.contains(entry) ? listed.at(entry) : 0; };
    const GramRequest request = GramRequest::square({0, 12});
    EXPECT_TRUE(naive::agrees(kernels.gram<double>(kernel, request),
                              naive::substring_kernel(kernels.sequences(), kernel, weight, request.reference),
                              request));
  }
}

TEST(DictionaryKernel, NamesTheLineOfABadWeight) {
  const ScratchFolder folder;
  for (const char* content : {"a\nb\t1,5\n", "a\t1\na\t2\n"}) {
    const auto compute = [&] { similarity("a", "b", "dictionary:" + folder.write("d.txt", content).string()); };
    EXPECT_THAT(compute, testing::ThrowsMessage<InputError>(testing::HasSubstr("d.txt:2:")));
  }
}

TEST(SharedSubstrings, AreThoseOfTheDefinitionLargestFirst) {
  Random random(5);
  const Corpus corpus = corpus_of({"abracadabra cadabra", "kein Zauber", "dabra cadabra abra"});
  for (const std::string& name : kKernels) {
    LayerKernels kernels({&corpus}, Layer::kChars, {});
    const Kernel kernel = with_random_weighting(random, name);
    const GramRequest request{{0, 1}, {2, 3}, {0, 3}, false};
    const SharedSubstrings shared = shared_substrings(kernels, kernel, request, 1000);
    EXPECT_EQ(shared.largest.size(), shared.count);
    EXPECT_TRUE(std::ranges::is_sorted(shared.largest, std::greater(), &SharedSubstring::contribution));
    double sum = 0;
    for (const SharedSubstring& row : shared.largest) {
      const naive::Substring wanted(row.text.begin(), row.text.end());
      const auto alone = [&](const naive::Substring& s) { return s == wanted ? naive::weight_of(kernel)(s) : 0; };
      EXPECT_NEAR(row.contribution, naive::substring_kernel(kernels.sequences(), kernel, alone, {0, 3})[0][2], 1e-9);
      sum += row.contribution;
    }
    EXPECT_NEAR(sum, shared.value, 1e-9) << name;
  }
}

}  // namespace
}  // namespace wortkern
