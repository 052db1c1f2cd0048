#include "wortkern/metrics/confusion.hpp"

#include <numeric>

namespace wortkern {
namespace {

double share(std::size_t part, std::size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

std::size_t Confusion::total() const { return std::reduce(counts_.begin(), counts_.end()); }

double Confusion::accuracy() const {
  std::size_t right = 0;
  for (std::size_t label = 0; label < classes_; ++label) right += count(label, label);
  return share(right, total());
}

ClassScores Confusion::scores(std::size_t label) const {
  std::size_t support = 0;
  std::size_t predicted = 0;
  for (std::size_t other = 0; other < classes_; ++other) {
    support += count(label, other);
    predicted += count(other, label);
  }
  const std::size_t right = count(label, label);
  return {share(right, predicted), share(right, support), share(2 * right, support + predicted), support, predicted};
}

double Confusion::macro_f1() const {
  double sum = 0;
  double present = 0;
  for (std::size_t label = 0; label < classes_; ++label) {
    const ClassScores of_class = scores(label);
    sum += of_class.f1;
    if (of_class.support + of_class.predicted > 0) ++present;
  }
  return present == 0 ? 0 : sum / present;
}

}  // namespace wortkern
