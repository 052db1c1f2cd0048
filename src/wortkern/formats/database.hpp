#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;

namespace wortkern {

/// A SQLite file. Every failure is an InputError that names the file and the cause.
class Database {
 public:
  using Row = std::vector<std::string>;

  explicit Database(const std::filesystem::path& path);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// One statement, with a value for each "?".
  std::vector<Row> run(const char* sql, std::initializer_list<std::string_view> values = {});
  /// All of it happens, or none.
  void transact(const std::function<void()>& change);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  sqlite3* handle_ = nullptr;
};

}  // namespace wortkern
