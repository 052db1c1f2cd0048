#include <fmt/core.h>

#include <cstdio>

#include "cli/common.hpp"
#include "cli/help.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/version.hpp"
#include "wortkern/memory/timbl/experiment.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kHelp = R"(  wortkern timbl -f data.train -t data.test -mM -k5 -dID

Memory-based learning with TiMBL's flags, files and answers. docs/timbl.md has the details.

Learning:
  -a ALGORITHM       0 or IB1 (default), 1 or IGTREE, 2 or TRIBL, 3 or IB2, 4 or TRIBL2
  -q N, -b N         the features in TRIBL's tree; the lines that IB2 starts from
  -m METRICS         for all features, then for some: -mO:N3:I2,5-7. O overlap (default),
                     M value difference, J Jeffrey, S Jensen-Shannon, L Levenshtein, DC Dice,
                     N numeric, E Euclidean, I ignore; for all only: C cosine, D dot product
  -L N               compare values rarer than N by overlap
  -w WEIGHTS         0 or nw, 1 or gr (default), 2 or ig, 3 or x2, 4 or sv, 5 or sd; FILE; FILE:N
  -B N, --Diversify  bins for the weights of numbers (default 20); take the least weight off all
  -k N               how many of the nearest distances vote (default 1)
  -d DECAY           Z (default), ID, IL, ED:a or ED:a:b
  +x                 let an exact match answer alone
  --Treeorder=ORDER  DO, GRO, IGO, X2O, SVO, SDO, 1/V, G/V, I/V, X/V, S/V, SD/V, GxE, IxE or 1/S
  --clones=N         threads (default: one for each core); also --threads
  --memory=SIZE      the most to use, such as 4G (default: all)

Input:
  -f FILE, -i FILE   training instances; or a saved instance base
  -t FILE            test instances; or leave_one_out (--sloppy keeps the weights); or
                     cross_validate, with a list of files as -f
  -F FORMAT          C4.5 or Columns (guessed), Tabbed, ARFF, Compact with -l N, Sparse or Binary
                     with -N N
  -T N               the field with the class (default: the last)
  -s, -s1, -s0       lines end in exemplar weights: in both files; in training only; ignore them
  --occurrences=IN   lines end in counts: train, test or both
  -P DIR             where inputs lie

Output:
  -o FILE, -O DIR    the answers (default: named after the test file and options); where outputs go
  +v WHAT, -v WHAT   db votes, di distance, n neighbours (-M N at most), k classes by distance,
                     md depth, cf confidence, as averages, cs scores by class, cm confusions,
                     f weights, s silence: +v db+di
  -G HOW             normalize votes: 0 to shares, 1:F after adding F, 2 after taking logarithms
  -W FILE, -I FILE   save the weights; save the instance base (-H unhashed, +D all distributions)
  +%                 save the accuracy
)";

}  // namespace

std::string_view timbl_help() { return kHelp; }

void timbl_verb(const std::vector<std::string>& words) {
  const TimblCommand command = TimblCommand::parse(words);
  if (command.wants_help) return fmt::print("{}", kHelp);
  if (command.wants_version) return fmt::print("wortkern {}, with the behaviour of TiMBL 6.5\n", version());
  if (command.threads) set_thread_count(*command.threads);
  std::FILE* report = command.output == "-" ? stderr : stdout;
  run_timbl(command,
            {[report](const std::string& text) { std::fwrite(text.data(), 1, text.size(), report); }, print_note});
}

}  // namespace wortkern
