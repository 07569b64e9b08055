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
  # At run time those copies do come first, because its FFmpeg may need their newer functions.
  list(APPEND CMAKE_BUILD_RPATH "${POURTRAIT_FFMPEG}/lib")
  list(APPEND CMAKE_INSTALL_RPATH "${POURTRAIT_FFMPEG}/lib")
else()
  pkg_check_modules(FFMPEG REQUIRED libavformat libavcodec libavutil)
endif()
