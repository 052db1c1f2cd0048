#pragma once

#include "cli/arguments.hpp"

// Each verb declares its options, parses them and does its work.
namespace wortkern {

void study_verb(Arguments& arguments);
void train_verb(Arguments& arguments);
void predict_verb(Arguments& arguments);
void cluster_verb(Arguments& arguments);
void project_verb(Arguments& arguments);
void compare_verb(Arguments& arguments);
void rank_verb(Arguments& arguments);
void words_verb(Arguments& arguments);
void view_verb(Arguments& arguments);
void search_verb(Arguments& arguments);
void tagger_train_verb(Arguments& arguments);
void tagger_tag_verb(Arguments& arguments);
void tagger_rules_verb(Arguments& arguments);
void tagger_agree_verb(Arguments& arguments);
void kernel_verb(Arguments& arguments);
void convert_verb(Arguments& arguments);
void corpus_build_verb(Arguments& arguments);
void draw_verb(Arguments& arguments);
void annotate_verb(Arguments& arguments);
void service_verb(Arguments& arguments);
void model_train_verb(Arguments& arguments);
void model_score_verb(Arguments& arguments);
/// It has TiMBL's flags, not ours.
void timbl_verb(const std::vector<std::string>& words);

}  // namespace wortkern
