#pragma once

namespace wortkern {

/// What a step of annotation does with its layer.
enum class Fill {
  kNothing,
  kGaps,  ///< adds it to the sentences that lack it
  kAll,   ///< replaces what is there
};

inline bool should_fill(Fill fill, bool lacking) { return fill == Fill::kAll || (fill == Fill::kGaps && lacking); }

}  // namespace wortkern
