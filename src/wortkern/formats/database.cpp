#include "wortkern/formats/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <memory>

#include "wortkern/base/error.hpp"

namespace wortkern {

Database::Database(const std::filesystem::path& path) : name_(path.string()) {
  // An absolute path cannot be taken for a URI or for ":memory:".
  if (sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &handle_, SQLITE_OPEN_READWRITE, nullptr) != SQLITE_OK) {
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> closer(handle_, sqlite3_close);
    fail();
  }
  sqlite3_busy_timeout(handle_, 5000);
}

Database::~Database() { sqlite3_close(handle_); }

void Database::fail() const {
  const int code = sqlite3_errcode(handle_);
  if (code == SQLITE_NOTADB) throw InputError(name_, 0, "this is no label store of wortkern");
  const bool is_room = code == SQLITE_FULL || code == SQLITE_IOERR;
  const bool is_right = code == SQLITE_READONLY || code == SQLITE_CANTOPEN;
  throw InputError(
      name_, 0,
      fmt::format("{}{}", sqlite3_errmsg(handle_),
                  is_room
                      ? "; check that the disk has room, and try again"
                      : (is_right ? "; check that the file is there and that it and its folder can be written" : "")));
}

std::vector<Database::Row> Database::run(const char* sql, std::initializer_list<std::string_view> values) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(handle_, sql, -1, &statement, nullptr) != SQLITE_OK) fail();
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> finalizer(statement, sqlite3_finalize);
  for (int place = 1; const std::string_view value : values) {
    if (sqlite3_bind_text64(statement, place++, value.empty() ? "" : value.data(), value.size(), nullptr,
                            SQLITE_UTF8) != SQLITE_OK)
      fail();
  }
  std::vector<Row> rows;
  for (int status = 0; (status = sqlite3_step(statement)) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) fail();
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
      row.emplace_back(std::string_view(text, sqlite3_column_bytes(statement, column)));
    }
  }
  return rows;
}

void Database::transact(const std::function<void()>& change) {
  // EXTRA also syncs the folder, so that a commit survives a power cut.
  run("PRAGMA synchronous = EXTRA");
  run("BEGIN IMMEDIATE");
  try {
    change();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace wortkern
