find_package(ICU REQUIRED COMPONENTS uc data)
find_package(TBB REQUIRED)
wortkern_module(base LINKS ICU::uc ICU::data TBB::tbb)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS WORTKERN_VERSION="${PROJECT_VERSION}")
