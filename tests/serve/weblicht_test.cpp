#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <future>

#include "cli/program.hpp"
#include "serve/mock_service.hpp"
#include "wortkern/serve/annotation_service.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;
using httplib::Request;
using httplib::Response;
using testing::HasSubstr;
using testing::Not;

constexpr int kRows = 12;
constexpr const char* kKey = "k3y-0123456789abcdef";

std::size_t count(const std::string& text, const std::string& part) {
  std::size_t found = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

/// Tags each token as TAG, but gives up at the word `stop`.
std::string tagged(std::string tcf, const std::string& stop = "") {
  std::string tags = "<POStags tagset=\"mock\">";
  const std::size_t tokens = count(stop.empty() ? tcf : tcf.substr(0, tcf.find(">" + stop + "</token>")), "</token>");
  for (std::size_t i = 0; i < tokens; ++i) tags += fmt::format("<tag tokenIDs=\"t_{}\">TAG</tag>", i);
  return tcf.insert(tcf.find("</TextCorpus>"), tags + "</POStags>");
}

void tag(const Request& request, Response& response) { response.body = tagged(request.body); }

/// Cuts at spaces, and takes all for one sentence; with a tree, if asked.
std::string tokenized(const std::string& text, bool with_tree) {
  std::string tokens;
  std::string ids;
  std::string edges;
  std::istringstream words(text);
  int i = 0;
  for (std::string word; words >> word; ++i) {
    tokens += fmt::format("<token ID=\"w{}\">{}</token>", i, word);
    ids += fmt::format("w{} ", i);
    edges += fmt::format(R"(<dependency func="EDGE" depIDs="w{}" {}/>)", i, i == 0 ? "" : "govIDs=\"w0\"");
  }
  return fmt::format(
      R"(<D-Spin version="0.4"><TextCorpus><tokens>{}</tokens><sentences><sentence tokenIDs="{}"/></sentences>{}</TextCorpus></D-Spin>)",
      tokens, ids, with_tree ? "<depparsing><parse>" + edges + "</parse></depparsing>" : "");
}

std::string tool(const std::string& category, const std::string& needs, const std::string& makes,
                 const std::string& url, const std::string& type = "text/tcf+xml") {
  return fmt::format(R"(<tool_group category="{}"><tool id="1">
<input_features lang="en" mime_type="{}" type_description="{}" version="0.4"/>
<output_features posttags.tagset="x" type_description="{}"/>
<url>{}</url><url_params>a=1&amp;b=2</url_params></tool></tool_group>)",
                     category, type, needs, makes, url);
}

class Remote : public Program {
 protected:
  Remote() {
    std::string table = "text,label\n";
    for (int i = 0; i < kRows; ++i) table += fmt::format("Dogs like w{}x,secret{}\n", i, i);
    folder.write("a.csv", table);
    folder.write("chain.xml", R"(<chains><ToolInChain><Parameter name="lang" value="en"/></ToolInChain></chains>)");
    setenv("WEBLICHT_API_KEY", kKey, 1);
  }

  void list(const std::string& tools) { folder.write("s.xml", "<services>" + tools + "</services>"); }
  int annotate(const std::string& options) {
    const int status = run("annotate a.csv -o a.conllu --lang en --back-off 0.001 " + options);
    result = folder.read("a.conllu");
    return status;
  }
  int tag_with(const MockService& service, const std::string& options = "") {
    list(tool("pos-tagger", "sentences, tokens", "POStags", service.url));
    return annotate("--services s.xml --chain tokenize,pos-tagger:1 --batch 4 " + options);
  }
  int run_chain(const MockService& service, const std::string& options = "") {
    return annotate("--weblicht-chain chain.xml --weblicht-url " + service.url + " " + options);
  }
  void expect_rows_with_their_labels() {
    for (int i = 0; i < kRows; ++i) {
      const std::size_t start = result.find(fmt::format("# label = secret{}\n", i));
      ASSERT_NE(start, std::string::npos) << result;
      const std::string sentence = result.substr(start, result.find("\n\n", start) - start);
      EXPECT_THAT(sentence, HasSubstr(fmt::format("\n3\tw{}x\t", i)));
      EXPECT_THAT(sentence, Not(HasSubstr("\n4\t")));
    }
  }

  std::string result;
};

TEST_F(Remote, MorphologyDoesNotHideMissingTags) {
  MockService service([](const Request& request, Response& response) {
    std::string layer = "<morphology>";
    for (std::size_t i = 0; i < count(request.body, "</token>"); ++i)
      layer += fmt::format(R"(<analysis tokenIDs="t_{}"><tag><fs><f name="UPOS">X</f></fs></tag></analysis>)", i);
    response.body = tagged(request.body, "w5x");
    response.body.insert(response.body.find("</TextCorpus>"), layer + "</morphology>");
  });
  ASSERT_EQ(tag_with(service), 0) << err;
  EXPECT_THAT(err, HasSubstr("\"Dogs like w5x\" (the answer lacks POStags)"));
  EXPECT_EQ(count(result, "\tTAG\t"), 3 * kRows - 1);
}

TEST_F(Remote, MixesServicesWithOurStepsAndSendsNoLabels) {
  MockService service([](const Request& request, Response& response) {
    EXPECT_EQ(request.target, "/?a=1&b=2");
    EXPECT_EQ(request.get_header_value("Content-Type"), "text/tcf+xml");
    tag(request, response);
  });
  ASSERT_EQ(tag_with(service, "--chain lemmatize"), 0) << err;
  EXPECT_EQ(count(result, "\tTAG\t"), 3 * kRows);
  EXPECT_THAT(result, HasSubstr("Dogs\tdog\t_\tTAG"));
  expect_rows_with_their_labels();
  EXPECT_EQ(service.bodies().size(), 3);
  EXPECT_THAT(service.bodies(), testing::Each(Not(HasSubstr("secret"))));
  EXPECT_FALSE(fs::exists(folder.path() / "a.conllu.resume"));
}

TEST_F(Remote, ChecksAndListsChainsWithoutSending) {
  MockService service(tag);
  list(tool("pos-tagger", "tokens", "POStags", service.url) +
       tool("lemmatizer", "tokens,POStags", "lemmas", service.url) +
       tool("dependency-parser", "constituents", "dependencies", service.url));
  for (const auto& [chain, fault] : {std::pair{"tokenize,pos-tagger,dependency-parser", "needs constituents"},
                                     {"pos-tagger", "needs tokens"},
                                     {"tokenize,pos-tagger,tokenize", "would undo"},
                                     {"tokenize,1", "name one of them"},
                                     {"tokenize,pos-tagger,other", "unknown step"}}) {
    EXPECT_EQ(annotate(std::string("--services s.xml --chain ") + chain), 2);
    EXPECT_THAT(err, HasSubstr(fault));
  }
  EXPECT_EQ(run("annotate a.csv -o b.conllu --services s.xml --lang de --chain tokenize,pos-tagger"), 2);
  EXPECT_THAT(err, HasSubstr("for English, not for German"));
  EXPECT_EQ(annotate("--chain tokenize,pos-tagger:1"), 2);
  ASSERT_EQ(run("annotate --services s.xml --list --lang en"), 0) << err;
  EXPECT_THAT(out, HasSubstr("\ttokenize,pos-tagger:1,lemmatizer:1\t"));
  EXPECT_THAT(out, HasSubstr("\ttokenize,tag,lemmatizer:1\t"));
  ASSERT_EQ(run("annotate --services s.xml --list --lang de"), 0) << err;
  EXPECT_THAT(out, Not(HasSubstr(":1")));
  list(tool("pos-tagger", "tokens", "POStags", "a-file.xml"));
  EXPECT_EQ(annotate("--services s.xml --chain tokenize,1"), 1);
  EXPECT_THAT(err, HasSubstr("s.xml:4: breaks the schema"));
  EXPECT_TRUE(service.bodies().empty());
}

TEST_F(Remote, LosesOnlyTheBadSentence) {
  const auto on_bad_sentence = [](const httplib::Server::Handler& fail) {
    return [fail](const Request& request, Response& response) {
      count(request.body, "w5x") > 0 ? fail(request, response) : tag(request, response);
    };
  };
  for (const httplib::Server::Handler& fail : std::vector<httplib::Server::Handler>{
           [](const Request&request, Response&response) { response.body = tagged(request.body, "w5x"); },
           [](const Request&request, Response&response) { response.body = tagged(request.body).substr(0, 400); },
           [](const Request&, Response&response) { response.body = tokenized("other words here", false); },
           [](const Request&, Response&response) { response.status = 500; }}) {
    MockService service(on_bad_sentence(fail));
    ASSERT_EQ(tag_with(service), 0) << err;
    EXPECT_GE(count(result, "\tTAG\t"), 3 * (kRows - 1));
    EXPECT_THAT(result, HasSubstr("w5x\t_\t_\t_"));
    EXPECT_EQ(count(err, "failed on"), 1);
    EXPECT_THAT(err, HasSubstr("sentence 1 of line 7"));
    expect_rows_with_their_labels();
  }
}

TEST_F(Remote, GivesUpSoonOnRubbish) {
  std::string table = "text\n";
  for (int i = 0; i < 400; ++i) table += fmt::format("Row {}\n", i);
  folder.write("a.csv", table);
  MockService service([](const Request&, Response& response) { response.body = "<html>\x1B[2J\xFF"; });
  EXPECT_EQ(tag_with(service, "--requests 1"), 1);
  EXPECT_THAT(err, HasSubstr("fails on every sentence"));
  EXPECT_LT(service.bodies().size(), 60);
  EXPECT_FALSE(fs::exists(folder.path() / "a.conllu"));
}

TEST_F(Remote, RetriesAfterATimeOut) {
  std::promise<void> done;
  const std::shared_future<void> is_done = done.get_future();
  std::atomic<int> calls = 0;
  MockService service(
      [&](const Request& request, Response& response) { calls++ == 0 ? is_done.wait() : tag(request, response); });
  EXPECT_EQ(tag_with(service, "--timeout 0.3 --retries 50"), 0) << err;
  done.set_value();
  EXPECT_EQ(count(result, "\tTAG\t"), 3 * kRows);
}

TEST_F(Remote, WaitsAsLongAsItIsAsked) {
  std::vector<std::chrono::steady_clock::time_point> times;
  std::mutex mutex;
  MockService service([&](const Request& request, Response& response) {
    const std::scoped_lock lock(mutex);
    times.push_back(std::chrono::steady_clock::now());
    if (times.size() > 1) return tag(request, response);
    response.status = 429;
    response.set_header("Retry-After", "1");
  });
  ASSERT_EQ(tag_with(service, "--requests 1"), 0) << err;
  const std::scoped_lock lock(mutex);
  EXPECT_GE(times[1] - times[0], std::chrono::seconds(1));
  EXPECT_EQ(service.bodies()[0], service.bodies()[1]);
}

TEST_F(Remote, BoundsTheRequestsAtOnce) {
  std::atomic<int> open = 0;
  MockService service([&](const Request& request, Response& response) {
    EXPECT_LE(++open, 2);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    tag(request, response);
    --open;
  });
  ASSERT_EQ(tag_with(service, "--batch 1 --requests 2"), 0) << err;
  EXPECT_EQ(service.bodies().size(), kRows);
}

TEST_F(Remote, ResumesWithoutSendingFinishedBatches) {
  std::atomic<bool> is_down = true;
  MockService service([&](const Request& request, Response& response) {
    if (is_down && count(request.body, "w9x") > 0) response.status = 503;
    tag(request, response);
  });
  ASSERT_EQ(tag_with(service, "--requests 1"), 1);
  EXPECT_THAT(err, HasSubstr("the same command resumes"));
  const fs::path store = folder.path() / "a.conllu.resume";
  EXPECT_EQ(fs::status(store).permissions(), fs::perms::owner_all);
  const std::size_t before = service.bodies().size();
  is_down = false;
  ASSERT_EQ(tag_with(service), 0) << err;
  EXPECT_EQ(service.bodies().size(), before + 1);
  EXPECT_EQ(count(result, "\tTAG\t"), 3 * kRows);
  EXPECT_FALSE(fs::exists(store));
}

TEST_F(Remote, VerifiesCertificates) {
  const SelfSigned tls;
  MockService service(tag, &tls);
  EXPECT_EQ(tag_with(service), 1);
  EXPECT_THAT(err, HasSubstr("is not trusted"));
  EXPECT_TRUE(service.bodies().empty());
  tls.save(folder.path() / "ca.pem");
  EXPECT_EQ(tag_with(service, "--ca-file ca.pem"), 0) << err;
}

TEST_F(Remote, KeepsRowsApartThatATokenizerJoins) {
  MockService converter([](const Request& request, Response& response) { response.body = request.body; });
  MockService tokenizer(
      [](const Request& request, Response& response) { response.body = tokenized(request.body, false); });
  list(tool("converter", "", "text", converter.url, "text/plain") +
       tool("tokeniser", "text", "tokens,sentences", tokenizer.url));
  ASSERT_EQ(annotate("--services s.xml --chain converter,tokeniser,tag"), 0) << err;
  EXPECT_EQ(converter.bodies().size(), 1);
  EXPECT_THAT(result, HasSubstr("Dogs\t_\tNOUN"));
  expect_rows_with_their_labels();
}

TEST_F(Remote, RunsADownloadedChain) {
  MockService service([&](const Request& request, Response& response) {
    EXPECT_EQ(request.get_file_value("apikey").content, kKey);
    EXPECT_EQ(request.get_file_value("chains").content, folder.read("chain.xml"));
    const std::string text = request.get_file_value("content").content;
    response.body = count(text, "w3x") > 0 && count(text, "Dogs") == 1 ? kKey : tokenized(text, true);
    if (response.body == kKey) response.status = 500;
  });
  ASSERT_EQ(run_chain(service), 0) << err;
  EXPECT_EQ(count(result, "\t0\tEDGE\t"), kRows - 1);
  EXPECT_THAT(err, HasSubstr("(status 500: [key])"));
  expect_rows_with_their_labels();
}

TEST_F(Remote, NeverShowsOrStoresTheKey) {
  std::atomic<int> calls = 0;
  MockService service([&](const Request& request, Response& response) {
    const int call = calls++;
    response.body = tokenized(request.get_file_value("content").content, false);
    if (call > 0) response.body.insert(0, fmt::format("<!-- {} -->", kKey));
    if (call > 1) response.status = 401;
  });
  EXPECT_EQ(run_chain(service, "--batch 4 --requests 1"), 1);
  EXPECT_THAT(err, HasSubstr("check WEBLICHT_API_KEY"));
  EXPECT_THAT(err, Not(HasSubstr(kKey)));
  for (const fs::path& file : fs::directory_iterator(folder.path() / "a.conllu.resume"))
    EXPECT_THAT(folder.read(file), Not(HasSubstr(kKey)));
  unsetenv("WEBLICHT_API_KEY");
  EXPECT_EQ(run_chain(service), 2);
  EXPECT_EQ(calls, 3);
}

class OwnService : public Remote {
 protected:
  OwnService() {
    setenv("WORTKERN_MODELS", (fs::path(WORTKERN_PROGRAM).parent_path() / "share/wortkern/models").c_str(), 0);
    thread = std::jthread([this] { service.run(); });
  }
  ~OwnService() override { service.stop(); }

  AnnotationService service{{.most_bytes = 20'000}};
  std::jthread thread;
  httplib::Client client{service.address().substr(0, service.address().size() - 1)};
};

TEST_F(OwnService, GivesWhatAnnotatingDirectlyGives) {
  folder.write("a.csv", "text,label\n\"Ms. Smith & <Co> didn't go to Paris.  Dogs bark\",a\n,b\nCats sleep.,c\n");
  folder.write("s.xml", client.Get("/services.xml")->body);
  ASSERT_EQ(annotate("--chain tokenize,tag,parse,entities,lemmatize,phrases"), 0) << err;
  const std::string direct = result;
  EXPECT_THAT(direct, HasSubstr("NE=B-"));
  for (const std::string chain : {"tokeniser,dependency-parser,entity-recognizer,phrases",
                                  "tokenize,pos-tagger,lemmatize,constituency-parser,entities"}) {
    ASSERT_EQ(annotate("--services s.xml --chain " + chain), 0) << err;
    EXPECT_EQ(result, direct);
  }
}

TEST_F(OwnService, KeepsForeignLayersAndRefusesBadRequests) {
  EXPECT_THAT(service.address(), testing::StartsWith("http://127.0.0.1:"));
  std::string tcf = client.Post("/?lang=en&chain=tokenize", "Dogs bark.", "text/plain")->body;
  tcf.insert(tcf.find("</TextCorpus>"), "<geo/>");
  const std::string answer = client.Post("/", tcf, "text/tcf+xml")->body;
  EXPECT_THAT(answer, HasSubstr("<geo/>"));
  EXPECT_THAT(answer, HasSubstr(">dog</lemma>"));
  EXPECT_EQ(client.Post("/", tcf.substr(0, 200), "text/tcf+xml")->status, 400);
  EXPECT_EQ(client.Post("/?chain=other", tcf, "text/tcf+xml")->status, 400);
  EXPECT_EQ(client.Post("/?lang=en", "\xFF", "text/plain")->status, 400);
  EXPECT_EQ(client.Post("/?lang=en", std::string(20'001, 'a'), "text/plain")->status, 413);
  client.set_compress(true);
  EXPECT_EQ(client.Post("/?lang=en", std::string(200'000, 'a'), "text/plain")->status, 413);
}

}  // namespace
}  // namespace wortkern
