#include <gtest/gtest.h>

#include <atomic>
#include <iterator>

#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"

namespace wortkern {
namespace {

TEST(Unicode, ComposesFoldsAndTrims) {
  EXPECT_EQ(to_nfc("Ba\u0308r"), "Bär");
  EXPECT_EQ(fold_case("STRASSE"), fold_case("Straße"));
  EXPECT_EQ(trim("\u00a0 ä b\t\u2028"), "ä b");
  EXPECT_EQ(trim(" \t"), "");
  EXPECT_EQ(loose_key(" Neue\u00a0 Zeit "), "neue zeit");
  EXPECT_EQ(to_code_points("a🙂ß"), U"a🙂ß");
}

TEST(Wording, CountsAndLists) {
  EXPECT_EQ(counted(1, "text"), "1 text");
  EXPECT_EQ(counted(1234567, "class", "classes"), "1,234,567 classes");
  EXPECT_EQ(listed({"a", "b", "c"}), "a, b and c");
  EXPECT_EQ(listed({"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

TEST(OutputFile, KeepsTheOlderFileUntilCommitted) {
  const ScratchFolder folder;
  const auto path = folder.write("a.txt", "old");
  OutputFile(path).write("abandoned");
  EXPECT_EQ(folder.read("a.txt"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  write_file(path, "new");
  EXPECT_EQ(folder.read("a.txt"), "new");
}

TEST(OutputFile, ReportsAFullDiskAndAMissingFolder) {
  EXPECT_THROW(write_file("/dev/full", "text"), InputError);
  EXPECT_THROW(write_file(ScratchFolder().path() / "no" / "a.txt", "text"), InputError);
}

TEST(Threads, CoverEveryItemAndPassErrorsOn) {
  std::atomic<std::size_t> items = 0;
  parallel_ranges(1001, 10, [&](std::size_t begin, std::size_t end) { items += end - begin; });
  EXPECT_EQ(items, 1001);
  EXPECT_THROW(parallel_for(8, [](std::size_t) { throw InputError("bad"); }), InputError);
}

}  // namespace
}  // namespace wortkern
