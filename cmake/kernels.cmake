# Compiles every src/kernels/*_kernel.c once for each instruction set of the target.
option(BOOLFIT_EMULATE_AVX512 "Run the 512-bit kernels through SIMDe, to test them on AVX2" OFF)

file(GLOB kernel_sources CONFIGURE_DEPENDS src/kernels/*_kernel.c)

macro(add_kernels isa vector_bytes)
  add_library(kernels_${isa} OBJECT ${kernel_sources})
  target_link_libraries(kernels_${isa} PRIVATE boolfit_headers)
  target_compile_definitions(kernels_${isa} PRIVATE BF_ISA=${isa} BF_VECTOR_BYTES=${vector_bytes})
  target_compile_options(kernels_${isa} PRIVATE -Wno-psabi ${ARGN}
                         $<$<NOT:$<BOOL:${BOOLFIT_SANITIZE}>>:-O3>)
  list(APPEND library_objects $<TARGET_OBJECTS:kernels_${isa}>)
endmacro()

add_kernels(plain 16)
target_compile_definitions(kernels_plain PRIVATE BF_NO_INTRINSICS)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  add_kernels(avx2 32 ${avx2_flags})
  if(BOOLFIT_EMULATE_AVX512)
    add_kernels(avx512 64 ${avx2_flags})
    target_compile_definitions(kernels_avx512 PRIVATE BF_EMULATE_AVX512)
    target_compile_definitions(boolfit_objects PRIVATE BF_EMULATE_AVX512)
  else()
    add_kernels(avx512 64 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernels(neon 16)
endif()
