cmake_minimum_required(VERSION 3.10)
project(timemory C)

add_executable(timem timem.c)
target_include_directories(timem PRIVATE external/outer external/outer/inner)
foreach(library CALIPER GPERFTOOLS PAPI)
  if(TIMEMORY_USE_${library})
    string(TOLOWER ${library} name)
    target_link_libraries(timem ${name})
  endif()
endforeach()
if(TIMEMORY_USE_MPI)
  find_package(MPI REQUIRED C)
  target_link_libraries(timem MPI::MPI_C)
endif()
install(TARGETS timem)
install(PROGRAMS ${CMAKE_BINARY_DIR}/timem DESTINATION bin RENAME timemory-avail)

if(TIMEMORY_USE_PYTHON AND TIMEMORY_INSTALL_PYTHON STREQUAL "lib")
  execute_process(
    COMMAND ${PYTHON_EXECUTABLE} -c "import sys; print('python%d.%d' % sys.version_info[:2], end='')"
    OUTPUT_VARIABLE python)
  install(FILES timemory.py DESTINATION lib/${python}/site-packages)
endif()
