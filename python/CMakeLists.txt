find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${sources})
target_link_libraries(_core PRIVATE wortkern_verbs)

# The wheel holds this component alone. The program finds the models as it does under any prefix.
install(TARGETS _core DESTINATION wortkern COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS wortkern DESTINATION wortkern/bin COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/models DESTINATION wortkern/share/wortkern COMPONENT python EXCLUDE_FROM_ALL
        PATTERN "*.py" EXCLUDE)
install(FILES _wortkern_program.py DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
