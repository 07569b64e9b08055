# Sets FFMPEG_INCLUDE_DIRS. The program takes only the headers now, and loads the libraries later.
set(POURTRAIT_FFMPEG "" CACHE PATH "The prefix of an FFmpeg to use in place of the system's")
if(POURTRAIT_FFMPEG)
  if(NOT EXISTS "${POURTRAIT_FFMPEG}/include/libavformat/avformat.h")
    message(FATAL_ERROR "There are no FFmpeg headers in ${POURTRAIT_FFMPEG}/include")
  endif()
  # The prefix may hold its own copies of our other libraries, whose headers must stay out of sight.
  set(FFMPEG_INCLUDE_DIRS "${PROJECT_BINARY_DIR}/ffmpeg")
  file(MAKE_DIRECTORY "${FFMPEG_INCLUDE_DIRS}")
  foreach(name libavcodec libavformat libavutil libswresample)
    file(CREATE_LINK "${POURTRAIT_FFMPEG}/include/${name}" "${FFMPEG_INCLUDE_DIRS}/${name}" SYMBOLIC)
  endforeach()
  set_source_files_properties(src/sink/ffmpeg.c PROPERTIES
                              COMPILE_DEFINITIONS FFMPEG_FOLDER="${POURTRAIT_FFMPEG}/lib/")
else()
  pkg_check_modules(FFMPEG REQUIRED libavformat libavcodec libavutil)
endif()
