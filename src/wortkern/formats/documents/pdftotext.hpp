#pragma once

#include <string>
#include <string_view>

namespace wortkern {

/// The XHTML in which the program pdftotext lists pages, blocks, lines and words with their places.
/// `name` is for messages. Throws InputError.
std::string pdf_layout(std::string_view pdf, const std::string& name);

}  // namespace wortkern
