#pragma once

#include "wortkern/base/binary.hpp"
#include "wortkern/classify/setting.hpp"

// Parts of a classifier's file. Layers and kernels are stored by name, so that new ones can be added anywhere.
namespace wortkern {

void write_setting_term(const Setting::Term& term, BinaryWriter& writer);
Setting::Term read_setting_term(BinaryReader& reader);

void write_encoded(const EncodedLayer& encoded, BinaryWriter& writer);
EncodedLayer read_encoded(BinaryReader& reader);

}  // namespace wortkern
