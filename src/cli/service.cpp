#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/serve/annotation_service.hpp"

namespace wortkern {

void service_verb(Arguments& arguments) {
  ServiceOptions options;
  arguments.count("--port", options.port, 0, "Default: any that is free");
  arguments.option("--host", "ADDRESS", options.host, "Where to listen (default: 127.0.0.1, this machine alone)");
  arguments.bytes("--max-body", options.most_bytes, "The largest request (default: 8M)");
  add_model_options(arguments, options.model.language, options.model.file);
  arguments.parse();
  AnnotationService service(options);
  const std::string address = service.address();
  write_file("-", arguments.json() ? fmt::format("{{\"address\": \"{}\"}}\n", address) : address + '\n');
  print_note(fmt::format("POST TCF or plain text there; {}services.xml lists the steps. Ctrl-C stops it.", address));
  service.run();
}

}  // namespace wortkern
