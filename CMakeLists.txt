cmake_minimum_required(VERSION 3.21)
project(cllint VERSION 0.1.0 DESCRIPTION "A linter for OpenCL kernels" LANGUAGES C CXX)

set(CLLINT_LLVM_VERSION "" CACHE STRING "Major version of LLVM and Clang; empty for any that works")
option(CLLINT_WERROR "Treat compiler warnings as errors" OFF)
option(CLLINT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLLINT_FUZZ "Build the fuzz targets, which need clang-19; not with CLLINT_SANITIZE" OFF)
option(BUILD_TESTING "Build the tests, which need cmocka" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
include(GNUInstallDirs)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)

include(.packaging/cmake/find_llvm.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<BOOL:${CLLINT_WERROR}>:-Werror>)
add_compile_options(-ftree-vectorize) # the simulation is loops over lanes
if(CLLINT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS analyzer/*.c analyzer/*.cpp rules/*.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(cllint_core STATIC ${sources})
target_include_directories(cllint_core PUBLIC include analyzer)
target_include_directories(cllint_core SYSTEM PUBLIC ${llvm_includedir})
target_compile_definitions(cllint_core PRIVATE
  CLLINT_VERSION="${PROJECT_VERSION}" CLLINT_CLANG_HEADERS="${CLANG_HEADERS}")
set_source_files_properties(analyzer/base/installation.c PROPERTIES
  COMPILE_DEFINITIONS CLLINT_LLVM_MAJOR="${llvm_major}")
# Any call that the oldest GLib lacks gives a warning.
target_compile_definitions(cllint_core PUBLIC
  GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72)
target_compile_options(cllint_core PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
target_link_libraries(cllint_core PUBLIC PkgConfig::GLIB PkgConfig::JANSSON PkgConfig::Z3
  ${clang_LIBRARY} ${clang-cpp_LIBRARY} ${LLVM_LIBRARY} m)
# Clang's objects are built without the sanitizers, and their inline code must agree with them.
set_source_files_properties(analyzer/frontend/llvm/codegen.cpp
  analyzer/frontend/llvm/inline_calls.cpp analyzer/frontend/parse/parser.cpp
  analyzer/frontend/parse/diagnostic_ids.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-sanitize=all;-g0")

# The files of the HTML report, the headers for host code and the Python reader become lists of bytes to include.
file(GLOB text_files CONFIGURE_DEPENDS analyzer/output/report/* analyzer/host/reading/headers/*
     analyzer/embedded/python/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${text_files})
foreach(path ${text_files})
  string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes}0\n")
endforeach()
set_source_files_properties(analyzer/output/html.c analyzer/host/reading/parse.c
  analyzer/embedded/python_reader.c PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/embedded)

add_executable(cllint analyzer/cli/main.c)
# Where the system has mimalloc, it takes the place of malloc, for Clang and Z3 too.
find_library(MIMALLOC_LIBRARY mimalloc NO_CACHE)
if(MIMALLOC_LIBRARY AND NOT CLLINT_SANITIZE)
  target_link_libraries(cllint PRIVATE -Wl,--push-state,--no-as-needed ${MIMALLOC_LIBRARY}
                                       -Wl,--pop-state)
endif()
target_link_libraries(cllint PRIVATE cllint_core)

add_custom_command(OUTPUT completions/cllint completions/_cllint completions/cllint.fish
  COMMAND ${PROJECT_SOURCE_DIR}/man/completions/generate.sh $<TARGET_FILE:cllint> completions
  DEPENDS cllint man/completions/generate.sh VERBATIM)
add_custom_command(OUTPUT cllint.1.gz
  COMMAND gzip -9n < ${PROJECT_SOURCE_DIR}/man/cllint.1 > cllint.1.gz DEPENDS man/cllint.1 VERBATIM)
add_custom_target(manuals ALL DEPENDS completions/cllint.fish cllint.1.gz)

install(TARGETS cllint)
install(FILES ${PROJECT_BINARY_DIR}/completions/cllint
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_BINARY_DIR}/completions/_cllint
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${PROJECT_BINARY_DIR}/completions/cllint.fish
        DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES ${PROJECT_BINARY_DIR}/cllint.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN __pycache__ EXCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(cllintConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/cllint)
configure_package_config_file(.packaging/cmake/cllintConfig.cmake.in cllintConfig.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_BINDIR)
install(FILES ${PROJECT_BINARY_DIR}/cllintConfig.cmake
              ${PROJECT_BINARY_DIR}/cllintConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cllint developers")
set(CPACK_PACKAGE_DESCRIPTION "cllint works out how each kernel uses its arguments and memory, and
reports missing qualifiers, wasteful accesses and faults. It needs no GPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang's opencl-c-base.h is read at run time, which no linked library shows.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libclang-common-${llvm_major}-dev)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
include(CPack)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
