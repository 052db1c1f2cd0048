find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibXml2 REQUIRED)
find_package(LibXslt REQUIRED)
wortkern_module(ingest USES chain formats LINKS ICU::uc LibXml2::LibXml2 LibXslt::LibXslt PkgConfig::re2)

# The schema is installed with the docs, and compiled in so that the program needs no file for it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/corpus.xsd)
file(READ ${PROJECT_SOURCE_DIR}/docs/corpus.xsd schema)
configure_file(corpus_schema.cpp.in corpus_schema.cpp @ONLY)
target_sources(wortkern_ingest PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/corpus_schema.cpp)
