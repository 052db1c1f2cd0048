// What an answer leaves unfinished is sent again in halves, until a bad sentence stands alone. What is sent next
// depends only on earlier answers, so a resumed run asks the same questions, and finds them in the store.
#include "wortkern/chain/remote/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "wortkern/base/model_file.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/chain/remote/caller.hpp"
#include "wortkern/chain/remote/exchange.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/formats/tcf/scan.hpp"

namespace wortkern {
namespace {

using namespace tcf_layer;

/// So many batches in a row that yield nothing raise the question whether the service works at all.
constexpr std::size_t kSuspectFailures = 8;
constexpr std::size_t kMostRequests = 32;

ServiceAnswer read_answer(std::string_view body) {
  TcfScan scan("the answer");
  parse_xml(body, "the answer", scan);
  ServiceAnswer answer{assemble_tcf(scan)};
  for (const std::string& name : scan.layer_names) answer.layers |= tcf_layer_named(name);
  for (const TcfScan::Item& sentence : scan.sentences) answer.tokens_in_sentences += sentence.tokens.size();
  return answer;
}

bool is_whole(const Share& share) { return share.answer && share.lacking == 0; }

class Dispatcher {
 public:
  Dispatcher(const std::vector<Service>& services, Corpus& corpus, const RequestOptions& options,
             const ResumeStore& store)
      : services_(services),
        last_(services.back()),
        corpus_(corpus),
        options_(options),
        store_(store),
        exchange_(std::ranges::any_of(services, &Service::tokenizes) ? exchange_texts(corpus, services[0])
                                                                     : exchange_tokens(corpus, last_)),
        sentences_(exchange_->sentences()),
        documents_(documents_of_sentences(corpus)),
        progress_(last_.name(), sentences_.size()) {
    for (const Service& service : services) {
      wanted_ |= service.makes;
      route_ += service.url + '\n' + service.chain + '\n';
    }
  }

  void run() {
    send_all(sentences_);
    if (!last_.chain.empty()) send_all(take_back_poorer_shares());
    if (!failures_.empty() && std::ranges::none_of(shares_, is_whole)) throw breakdown(failures_.begin()->second);
    for (const auto& [sentence, reason] : failures_) note_failure(sentence, reason);
    std::ranges::sort(shares_, {}, [](const Share& share) { return share.sentences[0]; });
    exchange_->merge(shares_);
  }

 private:
  struct Job {
    Batch batch;
    bool is_first_try = false;
  };
  struct Outcome {
    std::vector<Share> shares;
    std::string fault;
  };

  /// A batch ends with a document if one ends in its second half.
  void queue_batches(const Batch& all) {
    const std::size_t size = std::max<std::size_t>(options_.batch, 1);
    for (std::size_t begin = 0, end = 0; begin < all.size(); begin = end) {
      end = begin + std::min(size, all.size() - begin);
      std::size_t cut = end;
      while (cut < all.size() && cut > begin + size / 2 && documents_[all[cut - 1]] == documents_[all[cut]]) --cut;
      if (cut > begin + size / 2) end = cut;
      queue_.push_back({{all.data() + begin, all.data() + end}, true});
    }
  }

  void send_all(const Batch& all) {
    queue_batches(all);
    {
      std::vector<std::jthread> workers;
      while (workers.size() < std::min(std::clamp<std::size_t>(options_.at_once, 1, kMostRequests), all.size()))
        workers.emplace_back([this] { work(); });
    }
    if (error_) std::rethrow_exception(error_);
  }

  void work() {
    try {
      Caller caller(options_, pace_);
      for (std::unique_lock lock(mutex_);;) {
        changed_.wait(lock, [&] { return error_ || !queue_.empty() || busy_ == 0; });
        if (error_ || queue_.empty()) return;
        const Job job = std::move(queue_.front());
        queue_.pop_front();
        ++busy_;
        lock.unlock();
        Outcome outcome = obtain(caller, job);
        check_health(caller, outcome);
        lock.lock();
        settle(job, std::move(outcome));
        --busy_;
        changed_.notify_all();
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      pace_.stop();
      changed_.notify_all();
    }
  }

  /// Throws BatchFailure.
  std::string ask(Caller& caller, std::string content) const {
    for (const Service& service : services_) content = caller.call(service, content);
    return content;
  }

  /// Throws BatchFailure.
  std::vector<Share> share_out(const Batch& batch, std::string_view body) const {
    try {
      ServiceAnswer answer = read_answer(body);
      const TcfLayers wanted = wanted_ | (last_.chain.empty() ? 0 : answer.layers);
      return exchange_->share_out(batch, std::move(answer), wanted);
    } catch (const InputError& error) {
      std::string_view fault = error.what();
      fault = fault.substr(0, fault.rfind("; "));  // the remedy is meant for files
      throw BatchFailure("no TCF in " + safe_quote(last_, std::string(fault)), true);
    }
  }

  /// From the store, else from the service. An empty entry stands for a batch that has failed and was split.
  Outcome obtain(Caller& caller, const Job& job) const {
    const std::string request = exchange_->request(job.batch);
    const std::uint64_t key = checksum(fmt::format("{}{} {}", route_, wanted_, checksum(request)));
    const bool is_alone = job.batch.size() == 1;
    if (const std::optional<std::string> stored = store_.find(key)) {
      try {
        if (stored->empty() && !is_alone) return {{{job.batch}}};
        return {share_out(job.batch, *stored)};
      } catch (const BatchFailure&) {  // the entry is damaged
      }
    }
    // Sending its halves is a retry too.
    const std::size_t retries = is_alone ? options_.retries : std::min<std::size_t>(options_.retries, job.is_first_try);
    for (std::size_t tries = 1;; ++tries) {
      try {
        const std::string body = ask(caller, request);
        Outcome outcome{share_out(job.batch, body)};
        if (std::ranges::none_of(outcome.shares, [](const Share& s) { return is_whole(s) || s.is_entangled; }))
          outcome.fault = "the answer lacks " + listed(tcf_layer_names(outcome.shares[0].lacking));
        if (is_alone && !outcome.fault.empty()) {
          if (tries == 1 && retries > 0) continue;
        } else if (last_.key.empty() || body.find(last_.key) == std::string::npos) {
          store_.save(key, body);
        }
        return outcome;
      } catch (const BatchFailure& failure) {
        if (!failure.may_pass || tries > retries) {
          if (!is_alone) store_.save(key, {});
          return {{{job.batch}}, failure.what()};
        }
      }
      caller.back_off(tries);
    }
  }

  /// Tells a broken service from bad sentences, by one that has worked, or else by some from all over the corpus.
  void check_health(Caller& caller, const Outcome& outcome) {
    Batch probes;
    {
      const std::scoped_lock lock(mutex_);
      if (outcome.fault.empty()) failures_in_a_row_ = 0;
      if (outcome.fault.empty() || ++failures_in_a_row_ < kSuspectFailures) return;
      failures_in_a_row_ = 0;
      const auto whole = std::ranges::find_if(shares_, is_whole);
      if (whole != shares_.end()) probes.assign(2, whole->sentences[0]);
      for (std::size_t k = 0; whole == shares_.end() && k < 4; ++k)
        probes.push_back(sentences_[sentences_.size() * (2 * k + 1) / 8]);
    }
    for (const std::uint32_t sentence : probes) {
      try {
        if (is_whole(share_out({sentence}, ask(caller, exchange_->request({sentence})))[0])) return;
      } catch (const BatchFailure&) {
        caller.back_off(1);
      }
    }
    throw breakdown(outcome.fault);
  }

  void settle(const Job& job, Outcome outcome) {
    Batch rest;
    for (Share& share : outcome.shares) {
      if (is_whole(share) || job.batch.size() == 1) {
        if (!is_whole(share)) failures_[share.sentences[0]] = outcome.fault;
        progress_.advance(share.sentences.size());
        shares_.push_back(std::move(share));
      } else if (share.is_entangled) {
        queue_.push_back({std::move(share.sentences)});
      } else {
        rest.insert(rest.end(), share.sentences.begin(), share.sentences.end());
      }
    }
    const auto middle = rest.begin() + std::ssize(rest) / 2;
    if (middle != rest.end()) queue_.push_front({{middle, rest.end()}});
    if (middle != rest.begin()) queue_.push_front({{rest.begin(), middle}});
  }

  /// A chain file does not say which layers it makes, so each answer must have those that any has.
  Batch take_back_poorer_shares() {
    for (const Share& share : shares_) wanted_ |= share.answer ? share.answer->layers : 0;
    Batch again;
    std::erase_if(shares_, [&](const Share& share) {
      if (!is_whole(share) || (wanted_ & ~share.answer->layers & ~(kText | kMorphology | kEntities)) == 0) return false;
      again.insert(again.end(), share.sentences.begin(), share.sentences.end());
      return true;
    });
    std::ranges::sort(again);
    return again;
  }

  InputError breakdown(const std::string& fault) const {
    return service_error(last_, fmt::format("fails on every sentence ({}); check the service, or try later", fault));
  }

  void note_failure(std::uint32_t sentence, const std::string& reason) {
    const Document& document = corpus_.documents[documents_[sentence]];
    const std::string text = sentence_text(corpus_.annotation, corpus_.annotation.sentences[sentence], document.text);
    const std::string place = name_documents(corpus_, {documents_[sentence]});
    corpus_.notes.push_back(fmt::format("{} failed on sentence {} of {}, \"{}\" ({}).", last_.name(),
                                        sentence - document.sentences.begin + 1, place.empty() ? corpus_.source : place,
                                        excerpt(text, 60), reason));
  }

  const std::vector<Service>& services_;
  const Service& last_;
  Corpus& corpus_;
  const RequestOptions& options_;
  const ResumeStore& store_;
  const std::unique_ptr<Exchange> exchange_;
  const Batch sentences_;
  const std::vector<std::uint32_t> documents_;
  TcfLayers wanted_ = 0;
  std::string route_;
  Progress progress_;
  Pace pace_;

  std::mutex mutex_;  ///< for all below
  std::condition_variable changed_;
  std::deque<Job> queue_;
  std::size_t busy_ = 0;
  std::size_t failures_in_a_row_ = 0;
  std::vector<Share> shares_;
  std::map<std::uint32_t, std::string> failures_;
  std::exception_ptr error_;
};

}  // namespace

void run_services(const std::vector<Service>& services, Corpus& corpus, const RequestOptions& options,
                  const ResumeStore& store) {
  Dispatcher(services, corpus, options, store).run();
}

}  // namespace wortkern
