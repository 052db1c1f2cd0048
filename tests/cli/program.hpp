#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "support/scratch_folder.hpp"

namespace wortkern {

/// Runs the built program in a scratch folder.
class Program : public testing::Test {
 protected:
  /// Returns the exit status. `arguments` are read by a shell.
  int run(const std::string& arguments) {
    const std::string command =
        "cd '" + folder.path().string() + "' && '" WORTKERN_PROGRAM "' " + arguments + " >.out 2>.err";
    const int status = std::system(command.c_str());
    out = folder.read(".out");
    err = folder.read(".err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  ScratchFolder folder;
  std::string out;
  std::string err;
};

}  // namespace wortkern
