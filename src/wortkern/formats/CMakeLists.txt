find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
find_package(LibArchive REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
wortkern_module(formats USES base corpus
  LINKS ICU::uc ICU::data LibArchive::LibArchive LibXml2::LibXml2 nlohmann_json::nlohmann_json ${CSV_LIBRARY}
        ${XLSXWRITER_LIBRARY} SQLite::SQLite3 PkgConfig::re2 hwy::hwy
  TEST_LINKS LibArchive::LibArchive hwy::hwy)
