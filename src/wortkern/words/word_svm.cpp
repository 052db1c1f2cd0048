#include "wortkern/words/word_svm.hpp"

#include "wortkern/base/unicode.hpp"
#include "wortkern/classify/training.hpp"

namespace wortkern {
namespace {

/// Marks at both ends tell prefixes and suffixes from inner letters. The copy in lower case finds "Lena" in
/// "Magdalena".
Corpus as_texts(std::span<const WordEntry> words) {
  Corpus corpus;
  for (const WordEntry& entry : words)
    corpus.documents.push_back(
        {.text = "\x02" + entry.word + "\x03 " + fold_case(entry.word) + "\x03", .label = entry.answer});
  return corpus;
}

class WordSvm final : public WordLearner {
 public:
  explicit WordSvm(const WordSource& source)
      : classifier_(source.stored != nullptr
                        ? Classifier::load(*source.stored)
                        : train_classifier(as_texts(source.entries),
                                           {.layers = {{Layer::kChars}},
                                            .keep_texts = false,
                                            .learning = {.annotate = false, .costs = {1, 3}, .seed = source.seed}})
                              .classifier) {}

  std::vector<Guesses> guess(std::span<const WordEntry> words) const override {
    LayerEncoder encoder(Layer::kChars, {});
    EncodedTexts texts;
    texts.add(Layer::kChars, encoder, as_texts(words));
    const Scores scores = classifier_.scorer->score(texts);
    std::vector<Guesses> guesses(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) guesses[i] = {{classifier_.labels[scores.winner(i)]}};
    return guesses;
  }

  void save(BinaryWriter& writer) const override { classifier_.save(writer); }

 private:
  Classifier classifier_;
};

}  // namespace

std::unique_ptr<WordLearner> make_word_svm(const WordSource& source) { return std::make_unique<WordSvm>(source); }

}  // namespace wortkern
