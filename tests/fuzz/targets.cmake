# fuzz_NAME.c becomes the program fuzz_NAME. Only the modules that read input are built, and
# `sim`, which plans pours.
set(readers ${SOURCES})
list(FILTER readers EXCLUDE REGEX "/src/(draw|sink|play|render|sheet|cli)/|/catalog|/golden/[a-z_]*\\.c|/golden/report/(reports|failure_pictures)")
add_library(fuzz_readers STATIC ${readers})
target_include_directories(fuzz_readers PUBLIC
                           $<TARGET_PROPERTY:pourtrait_core,INCLUDE_DIRECTORIES>)
target_compile_definitions(fuzz_readers PUBLIC
                           $<TARGET_PROPERTY:pourtrait_core,COMPILE_DEFINITIONS>)
target_compile_options(fuzz_readers PUBLIC -fsanitize=fuzzer-no-link)
target_link_libraries(fuzz_readers PUBLIC $<TARGET_PROPERTY:pourtrait_core,LINK_LIBRARIES>)

file(GLOB targets CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fuzz_*.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_readers -fsanitize=fuzzer)
endforeach()
target_link_options(fuzz_scene PRIVATE -Wl,--wrap=paths_input)
target_sources(fuzz_prores PRIVATE ${PROJECT_SOURCE_DIR}/src/sink/prores.c)
target_sources(fuzz_unity PRIVATE ${PROJECT_SOURCE_DIR}/src/sheet/formats/unity_meta.c)
target_sources(fuzz_signature PRIVATE ${PROJECT_SOURCE_DIR}/src/sink/signature.c)
