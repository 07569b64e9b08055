pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB SUPPORT CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${SUPPORT})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
                           PROJECT_DIR="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:pourtrait>")
target_compile_options(test_support PUBLIC -Wall -Wextra -Wno-unused-parameter)
target_link_libraries(test_support PUBLIC pourtrait_core PkgConfig::CMOCKA)

# MODULE/test_TOPIC.c becomes the program and the test MODULE_TOPIC.
file(GLOB TESTS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${TESTS})
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
