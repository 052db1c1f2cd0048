find_package(ICU REQUIRED COMPONENTS uc)
find_library(CLD2_LIBRARY cld2 REQUIRED)
find_library(CLD2_TABLES cld2_full REQUIRED)
# The small tables take Latin for English. The full ones replace them if they come first, but nothing refers to them.
wortkern_module(corpus USES base LINKS ICU::uc "-Wl,--push-state,--no-as-needed,${CLD2_TABLES},--pop-state" ${CLD2_LIBRARY})
