pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET cmocka libwebpdemux)

file(GLOB SUPPORT CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${SUPPORT})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
                           PROJECT_DIR="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:pourtrait>")
target_compile_options(test_support PUBLIC -Wall -Wextra -Wno-unused-parameter
                       $<$<BOOL:${POURTRAIT_STRICT}>:-Werror>)
target_link_libraries(test_support PUBLIC pourtrait_core PkgConfig::TEST_LIBRARIES)

# MODULE/test_TOPIC.c becomes the program and the test MODULE_TOPIC.
file(GLOB TESTS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${TESTS})
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_options(${name} PRIVATE -O1)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

file(GLOB CHECKS CONFIGURE_DEPENDS particles/checks/*.c)
add_library(particle_experiments STATIC ${CHECKS})
target_link_libraries(particle_experiments PUBLIC test_support)
target_link_libraries(particles_checks PRIVATE particle_experiments)
target_link_libraries(particles_features PRIVATE particle_experiments)
add_executable(particle_checks EXCLUDE_FROM_ALL bench/particle_checks.c)
target_link_libraries(particle_checks PRIVATE particle_experiments)
add_executable(particle_scale EXCLUDE_FROM_ALL bench/particle_scale.c)
target_link_libraries(particle_scale PRIVATE test_support)
add_executable(shape_checks EXCLUDE_FROM_ALL bench/shape_checks.c)
target_link_libraries(shape_checks PRIVATE test_support)

if(NOT POURTRAIT_SANITIZE)
  add_library(fail_allocation MODULE cli/fail_allocation.c)
  add_dependencies(cli_faults fail_allocation)
  target_compile_definitions(cli_faults PRIVATE FAIL_ALLOCATION="$<TARGET_FILE:fail_allocation>")
endif()

# Every header compiles beside all the others. The kernels' are templates, for their own folder.
file(GLOB_RECURSE HEADERS CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     ${PROJECT_SOURCE_DIR}/src/*.h)
list(FILTER HEADERS EXCLUDE REGEX "/kernels/")
list(TRANSFORM HEADERS REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" all_headers ${HEADERS} "int main(void) { return 0; }\n")
file(GENERATE OUTPUT all_headers.c CONTENT "${all_headers}")
add_executable(project_headers ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)
target_link_libraries(project_headers PRIVATE test_support)

add_test(NAME project_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/project/names.sh)
add_test(NAME project_circles COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/project/circles.sh
                                      $<TARGET_OBJECTS:pourtrait_core> COMMAND_EXPAND_LISTS)
add_test(NAME pictures COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pictures/check.sh $<TARGET_FILE:pourtrait>)
