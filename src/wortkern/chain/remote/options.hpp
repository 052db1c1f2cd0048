#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

struct RequestOptions {
  std::size_t batch = 200;  ///< sentences
  std::size_t at_once = 4;
  std::size_t retries = 4;
  double timeout = 120;   ///< seconds for one request
  double back_off = 0.5;  ///< seconds before the first retry; it doubles with each
  std::string ca_file;    ///< certificates to trust in place of the system's
};

/// What the first tool of a downloaded chain takes.
enum class WeblichtInput : std::uint8_t { kText, kTcf, kTokens };

/// An item of --chain: a step of ours, a service, or a tagger with the name of its file.
struct ChainLink {
  std::string name;
  std::function<void(Annotation&)> tagger;
};

/// No text leaves the machine unless `services` or `weblicht_chain` is set.
struct RemoteOptions {
  std::string services;
  std::vector<ChainLink> chain;
  std::string weblicht_chain;
  std::string weblicht_url = "https://weblicht.sfs.uni-tuebingen.de/WaaS/api/1.0/chain/process";
  std::string weblicht_key;  ///< empty takes WEBLICHT_API_KEY from the environment
  WeblichtInput weblicht_input = WeblichtInput::kText;
  std::string resume_folder;  ///< empty picks one by the output
  RequestOptions requests;

  bool is_used() const { return !services.empty() || !weblicht_chain.empty(); }
};

}  // namespace wortkern
