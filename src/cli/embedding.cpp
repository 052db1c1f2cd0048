#include "cli/embedding.hpp"

#include <utility>

#include "cli/arguments.hpp"

namespace wortkern {
namespace {

thread_local Embedding* active = nullptr;

}  // namespace

Embedding* Embedding::current() { return active; }

void Embedding::run(const std::string& verb, void (*work)(Arguments&), std::vector<std::string> words) {
  const std::unique_ptr<Embedding, void (*)(Embedding*)> scope(active = this, [](Embedding*) { active = nullptr; });
  Arguments arguments(verb, "", std::move(words));
  work(arguments);
}

}  // namespace wortkern
