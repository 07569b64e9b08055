# Writes the table that templates.h declares.
file(GLOB templates CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/templates/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(rows "")
foreach(template ${templates})
  get_filename_component(name ${template} NAME_WE)
  file(READ ${template} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${hex})
  string(APPEND rows "{\"${name}\", (const char[]){${bytes} 0}},\n")
endforeach()
list(LENGTH templates count)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/templates.c CONTENT "#include \"cli/templates.h\"
const Template TEMPLATES[] = {\n${rows}};
const size_t TEMPLATE_COUNT = ${count};\n")
target_sources(pourtrait_core PRIVATE ${PROJECT_BINARY_DIR}/templates.c)
