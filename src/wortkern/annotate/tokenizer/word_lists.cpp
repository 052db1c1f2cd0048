#include "wortkern/annotate/tokenizer/word_lists.hpp"

#include <array>

#include "wortkern/annotate/tokenizer/lexicon.hpp"

namespace wortkern::tokens {
namespace {

constexpr auto kLists = std::to_array<WordList>({
    {"", kDomainEnding,
     "com org net edu gov mil int info biz io eu de at ch uk fr nl ru ca au nz jp cn pl se dk tv fm ly be gl co "
     "pdf doc docx xls xlsx ppt pptx odt rtf txt csv xml json htm html php js py cpp exe zip gz jpg jpeg png gif svg "
     "mp3 mp4 wav avi"},
    {"", kUnit,
     "mm cm km m qm m² m³ km² mg g kg t ml cl l h min sec ms kb mb gb tb hz khz mhz ghz kw kwh mw kcal eur usd chf"},
    {"", kAbbreviation | kLeading, "dr prof mr mrs cf vs"},
    {"", kAbbreviation, "etc ibid"},
    {"", kCompanyForm, "ag eg gbr gmbh mbh ggmbh kg kgaa ohg se ug e.k e.v inc ltd llc llp plc corp"},

    {"de", kAbbreviation | kLeading,
     "bzw vgl ca ggf ggfs evtl inkl exkl zzgl abzgl bzgl bspw insb insbes sog gem lt hr hrn frl st dipl ing z.b d.h "
     "z.t u.u v.a i.d.r geb verh ehem vllt vlt eigtl einschl ausschl allg bes entspr mind hl pfr betr"},
    {"de", kAbbreviation,
     "usw usf nr str tel abb abk abs abschn abt adj adv akk anh anm aufl ausg bd bde bearb bed beisp bez bhf bsp "
     "chr co dat ders desgl dgl dt dtsch ebd eig engl erg etw ev fa fam ff frz gebr gegr ges gest ggü gr griech "
     "hbf hg hrsg inh ital jd jdm jdn jds jm jmd jmdm jmdn jn jg jh jhd jhdt jr jun kap kath kfm kl komm lat lfd mhd "
     "ahd nhd mio mill mrd msp mwst nachf näml od orig pers pkt pl resp röm russ sek sg span std stk tsd urspr verf "
     "vj vorm wg wiss zeitschr ziff zit zs zus zw zzt med jur rer nat habil theol feb febr apr aug sep sept okt "
     "nov dez mrz bgbl germ jap ndl poln schwed ung türk arab chin hebr amerik österr"},
    {"de", kAbbreviation | kOnlySmall,
     "franz phil al op lit sen brit dän norw estn lett ukr tschech slowak slowen kroat serb bulg niederl kelt slaw "
     "sanskr "
     "altgr idg"},
    {"de", kBeforeCardinal, "bin bist ist sind war waren wird wurde erst schon fast nur etwa über unter von auf"},
    {"de", kWeakAbbreviation, "art max min jan mär jul mo di mi do fr sa tab fig vol no rd az rn bl sp"},
    {"de", kAbbreviation | kOnlyCapital, "mo di mi do fr sa"},
    {"de", kMonth,
     "januar jänner februar märz april mai juni juli august september oktober november dezember jan feb febr mär mrz "
     "apr jun jul aug sep sept okt nov dez jahrhundert jahrhunderts jh jhd"},
    {"de", kBeforeOrdinal | kFunctionWord | kCommon,
     "der die das des dem den am im vom zum zur beim ins ans aufs ein eine einem einen einer eines sein seine seinem "
     "seinen seiner seines ihr ihre ihrem ihren ihrer ihres mein meine meinem meinen meiner unser unsere unserem "
     "unseren unserer dein deine deinem deinen jede jeder jedes jedem jeden diese dieser dieses diesem diesen dessen "
     "deren"},
    {"de", kFunctionWord | kCommon,
     "ich du er sie es wir man wer was wie wo wann warum und oder aber doch denn dann da dort hier so als wenn weil "
     "dass ob auch nun jetzt heute nur noch schon nicht kein keine niemand nichts alle alles in an auf aus bei mit "
     "nach seit von vor zu für über unter durch um ohne ist sind war hat danach dabei damit daher deshalb außerdem "
     "ja nein bitte"},
    {"de", kGenderEnding, "in innen r n e s m er en"},
    {"de", kEnclitic, "'s 'm 'n 'ne 'nen 'nem 'ner"},
    {"de", kUnit, "uhr euro cent ct std sek mio mrd ps grad prozent"},

    {"en", kAbbreviation | kLeading, "eg esp messrs mt gov lt sgt capt cpl maj adm e.g i.e viz"},
    {"en", kAbbreviation | kLeading | kOnlyCapital, "ms rev gen sen rep col hon"},
    {"en", kAbbreviation | kOnlyCapital, "mon wed sat"},
    {"en", kAbbreviation | kOnlySmall, "al"},
    {"en", kAbbreviation,
     "ps st inc corp ltd co bros jr sr esq dept univ assn ave blvd rd ft approx appt apt attn ext tel vol vols pp eds "
     "ph.d jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri calif fla govt misc"},
    {"en", kWeakAbbreviation, "no nos fig figs art sec ch chap ed est mar mon wed sat sun"},
    {"en", kFunctionWord | kCommon,
     "the a an this that these those he she it we they you there here what who why how when where if but and or so "
     "then however in on at for as my our his her their please"},
    {"en", kPrefix,
     "e a anti bi co counter de ex extra hyper inter intra macro micro mid mini mis multi neo non over pan post pre "
     "pro pseudo quasi re semi sub super trans tri ultra un uni vice"},
    {"en", kEnclitic, "'s 'm 'd 're 've 'll 'em 'til 'cause"},
    {"en", kUnit,
     "am pm a.m p.m k lb lbs oz ft mph hr hrs mins yr yrs day days week weeks month months year years hour hours "
     "minutes million bn percent"},
    {"en", 0,
     "can+not gon+na wan+na got+ta out+ta du+n+no lem+me gim+me do+nt does+nt did+nt is+nt are+nt was+nt were+nt "
     "has+nt have+nt had+nt could+nt would+nt should+nt ca+nt wo+nt ai+nt i+m i+ve you+re you+ve they+re they+ve "
     "that+s there+s what+s he+s she+s it+ll"},
    {"en", kMostlyWhole, "it+s let+s"},
});

}  // namespace

std::span<const WordList> word_lists() { return kLists; }

}  // namespace wortkern::tokens
