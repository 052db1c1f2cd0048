#include "wortkern/ingest/name_words.hpp"

#include <string>

#include "wortkern/base/word_set.hpp"

namespace wortkern {
namespace {

// A word that is missing here is replaced and listed, which is the safe mistake.
constexpr std::string_view kGerman =
    " alt alter arm back bang bar bau bieder bitter blank blau bloss blume boes boese braun brav breit buchen bunt "
    "dank dick doll duerr dunkel edel ehrlich eigen eisern eitel emsig eng ernst fahl falle fange faul fein fern "
    "fest finde fisch flach fleissig flink folge frank frech frei fremd freundlich frisch froehlich froh fromm "
    "frueh ganz gelb glatt grau grimmig grob gross grosse grosser gruen gut gute halb hart heil heiss heiter hell "
    "herb hoch hoeflich hohl hold huebsch jung junge junger kahl kalt kann keck klar klein kleine kleiner klug koch "
    "koche komme kraeftig krank kraus krause krumm kuehl kuehn kuehne kurz kurze lach lang lange langer lauf laut "
    "leer leicht leise licht lieb liebe lind los lose lustig mag mager matt mild munter muss mutig nah nett neu "
    "rasch rau rauh recht redlich reich reiche reif rein rief roh rosa rot rote ruf ruh ruhig rund sah sanft sang "
    "sauber sauer scharf scheu schick schlaf schlank schlau schlecht schlicht schmal schnell schoen schoene schwarz "
    "schwarze schwer selig sicher sing spaet spring stand stark starke steil still stolz streng stumm stumpf suess "
    "tapfer teuer tief toll traut treu trink voll wach wacker wahr war warm weich weiche weise weiss weit wenig "
    "wert wild wilde will wolle zahm zart ";
constexpr std::string_view kEnglish =
    " are bar bear best bill black blue blunt bob bold born bright brown burn bush can carry chase chuck cook cross "
    "dean do don drew early earnest fair fast fine frank free gay go golden good grace grant gray green grey hardy "
    "harry has hope hunt is jolly keen king land large lean little long love low major man mark marry may merry "
    "miles more new noble page park pat pay pierce price prior quick ray read reed rich rob rose rush sang see "
    "sharp short singer skip small smart stark sterling stern still strange strong sue sung sweet swift true wade "
    "walk ward was west white wild will win wise won young ";
constexpr std::string_view kGermanFunctionWords =
    " aber alle als an ans aus bald bei bis da das den der des die drei du eben ein eins er es gern ihm im in ins ja "
    "mal man mehr mit nie ohne schon so uns viel was weil wie wohl ";
constexpr std::string_view kEnglishFunctionWords = " an as he his in its me my no she so soon to us yes you ";

}  // namespace

bool is_function_word(std::string_view key, std::string_view language) {
  return (language != "en" && is_among(key, kGermanFunctionWords)) ||
         (language != "de" && is_among(key, kEnglishFunctionWords));
}

bool is_also_a_word(std::string_view key, std::string_view language) {
  return (language != "en" && is_among(key, kGerman)) || (language != "de" && is_among(key, kEnglish)) ||
         is_function_word(key, language);
}

bool is_given_name(std::string_view key) {
  return is_among(key,
                  " bill bob chase chuck dean don drew earnest ernst frank grace grant hardy harry hope mark may miles "
                  "pat ray rich rob rosa rose sterling sue wade will ");
}

bool is_file_word(std::string_view key) {
  return is_among(key,
                  " abgabe arbeit aufgabe aufsatz bericht brief deutsch diktat draft englisch english entwurf essay "
                  "exam final geschichte hausarbeit hausaufgabe homework klasse klausur kopie korrektur letter neu "
                  "referat report scan story task test text uebung version von ");
}

bool is_form_of_address(std::string_view key) {
  return is_among(key, " herr herrn hr frau fr fraeulein familie dr prof mr mrs ms miss sir jr sr ");
}

bool is_particle(std::string_view key, bool has_capital) {
  return is_among(key, " von vom der den zu zum zur und and geb the of ") ||
         (!has_capital &&
          is_among(key, " van de del della di da do dos du la le el al bin ibn ten ter am an auf im in "));
}

}  // namespace wortkern
