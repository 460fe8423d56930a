cmake_minimum_required(VERSION 3.5)
project(rvs C)

foreach(
  file
  ${CMAKE_SOURCE_DIR}/005-cleanup-path-reference-donot-download-googletest-yaml.patch.applied
  ${CMAKE_SOURCE_DIR}/006-library-path.patch.applied
  $ENV{HIPCC_PATH}/bin/hipcc
  ${HIP_PATH}/include/hip/hip_runtime.h
  ${HSA_PATH}/include/hsa/hsa.h
  ${ROCM_SMI_DIR}/include/rocm_smi/rocm_smi.h
  ${ROCBLAS_DIR}/lib/librocblas.so
  ${HSAKMT_LIB_DIR}/libhsakmt.so)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "There is no ${file}")
  endif()
endforeach()

add_executable(rvs rvs/main.c)
target_compile_definitions(rvs PRIVATE BUILD_TYPE="${CMAKE_BUILD_TYPE}")
target_link_libraries(rvs ${YAML_LIB_DIR}/libyaml-cpp.a ${UT_LIB}/libgoogletest.a)
configure_file(rvs/conf/deviceid.sh.in deviceid.sh @ONLY)
install(TARGETS rvs DESTINATION rvs)
install(FILES ${CMAKE_BINARY_DIR}/deviceid.sh DESTINATION rvs/conf)
