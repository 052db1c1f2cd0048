# cpack makes two Debian packages: the program with its models, and the library.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wortkern authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "find out what sets texts apart")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_COMPONENTS_ALL program development)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME wortkern)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Annotates German and English texts, compares them with string and tree kernels,\nand reports which linguistic layer separates their classes.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# Used only on demand, so dpkg-shlibdeps cannot see them: for web services, PDF, English senses and opening the viewer.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "libcurl4, ca-certificates, poppler-utils, wordnet-base, xdg-utils")

file(STRINGS packages.txt needed REGEX "^build .*-dev$")
list(TRANSFORM needed REPLACE "^build " "")
list(FILTER needed EXCLUDE REGEX "cli11|curl|eigen|spectra") # only their headers are used, and not by ours
list(JOIN needed ", " needed)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libwortkern-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The C++ library, with its headers and CMake package.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "wortkern (= ${PROJECT_VERSION}), pkg-config, ${needed}")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS "cmake, g++")
include(CPack)
