#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace wortkern {

/// The answers of a run, by the checksum of their requests, in a folder that only its owner can enter.
/// Any thread may use it.
class ResumeStore {
 public:
  /// Throws InputError if the folder cannot be made, or is open to others.
  explicit ResumeStore(std::filesystem::path folder);
  /// Removes the folder if it is empty.
  ~ResumeStore();
  ResumeStore(const ResumeStore&) = delete;
  ResumeStore& operator=(const ResumeStore&) = delete;

  /// Beside an output file, else in the user's cache under a name made from `run`.
  static std::filesystem::path usual_folder(const std::filesystem::path& output, std::string_view run);

  const std::filesystem::path& folder() const { return folder_; }
  bool is_empty() const;
  std::optional<std::string> find(std::uint64_t request) const;
  void save(std::uint64_t request, std::string_view answer) const;
  /// Removes the answers, and nothing else.
  void clear() const;

 private:
  std::filesystem::path path_of(std::uint64_t request) const;

  std::filesystem::path folder_;
};

}  // namespace wortkern
