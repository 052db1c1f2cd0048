find_package(ICU REQUIRED COMPONENTS uc)
find_library(CLD2_LIBRARY cld2 REQUIRED)
wortkern_module(corpus USES base LINKS ICU::uc ${CLD2_LIBRARY})
