#include "wortkern/base/interruption.hpp"

#include <utility>

namespace wortkern {
namespace {

thread_local Interruption* active = nullptr;

}  // namespace

Interruption::Interruption(std::function<bool()> wants_to_stop) : wants_to_stop_(std::move(wants_to_stop)) {}

Interruption::Scope::Scope(Interruption* interruption) : before_(std::exchange(active, interruption)) {}

Interruption::Scope::~Scope() { active = before_; }

Interruption* Interruption::current() { return active; }

void Interruption::check() {
  Interruption* own = active;
  if (own == nullptr) return;
  if (!own->stopped_ && own->owner_ == std::this_thread::get_id()) {
    const auto now = std::chrono::steady_clock::now();
    if (now - own->last_asked_ < std::chrono::milliseconds(50)) return;
    own->last_asked_ = now;
    own->stopped_ = own->wants_to_stop_();
  }
  if (own->stopped_) throw Interrupted();
}

}  // namespace wortkern
