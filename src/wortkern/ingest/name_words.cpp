#include "wortkern/ingest/name_words.hpp"

#include <string>

namespace wortkern {
namespace {

// A word that is missing here is replaced and listed, which is the safe mistake.
constexpr std::string_view kGerman =
    " aber alle als alt alter an ans arm aus bald bang bar bei bieder bis bitter blank blau bloss blume boes boese "
    "braun "
    "brav breit buchen bunt da dank das den der des dick die doll drei du duerr dunkel eben edel ehrlich eigen ein "
    "eins "
    "eisern eitel emsig eng er ernst es fahl falle fange faul fein fern fest finde flach fleissig flink folge frank "
    "frech frei fremd freundlich frisch froehlich froh fromm frueh ganz gelb gern glatt grau grimmig grob gross grosse "
    "grosser gruen gut gute halb hart heil heiss heiter hell herb hoch hoeflich hohl hold huebsch ihm im in ins ja "
    "jung "
    "junge junger kahl kalt kann keck klar klein kleine kleiner klug komme krank kraus krause krumm kuehl kuehn kurz "
    "kurze lang lange langer laut leer leicht leise licht lieb liebe lind los lustig mag mager mal man matt mehr mild "
    "mit munter muss mutig nah nett neu nie ohne rasch rau rauh recht redlich reich reif rein rief roh rosa rot rote "
    "ruhig rund sah sanft sang sauber sauer scharf scheu schick schlank schlau schlecht schlicht schmal schnell schoen "
    "schoene schon schwarz schwarze schwer selig sicher so spaet stand stark starke steil still stolz streng stumm "
    "stumpf suess tapfer teuer tief toll traut treu uns viel voll wach wacker wahr war warm was weich weil weise weiss "
    "weit wenig wert wie wild wilde will wohl zahm zart ";
constexpr std::string_view kEnglish =
    " an are as bar bear best bill black blue blunt bob bold born bright brown burn bush can carry chase chuck cook "
    "cross dean do don drew early earnest fair fast fine frank free gay go golden good grace grant gray green grey "
    "hardy harry has he his hope hunt in is its jolly keen king land large lean little long love low major man mark "
    "marry may me merry miles more my new no noble page park pat pay pierce price prior quick ray read reed rich rob "
    "rose rush sang see sharp she short singer skip small smart so soon stark sterling stern still strange strong sue "
    "sung sweet swift to true us wade walk ward was west white wild will win wise won yes you young ";

bool has(std::string_view list, std::string_view key) {
  return list.find(' ' + std::string(key) + ' ') != std::string_view::npos;
}

}  // namespace

bool is_also_a_word(std::string_view key, std::string_view language) {
  return (language != "en" && has(kGerman, key)) || (language != "de" && has(kEnglish, key));
}

bool is_form_of_address(std::string_view key) {
  return has(" herr herrn hr frau fr fraeulein familie dr prof mr mrs ms miss sir jr sr ", key);
}

bool is_particle(std::string_view key, bool has_capital) {
  return has(" von vom der den zu zum zur und and geb the of ", key) ||
         (!has_capital && has(" van de del della di da do dos du la le el al bin ibn ten ter am an auf im in ", key));
}

}  // namespace wortkern
