# Builds the engine: as a library that C and C++ can link, or under Emscripten as the module.
cmake_minimum_required(VERSION 3.21)
project(ClothGhost VERSION 0.2.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS wasm/*.cpp)

if(EMSCRIPTEN)
  # Standalone, with a flat C interface, and no generated JavaScript to upset bundlers.
  add_executable(cloth_ghost ${sources})
  set_target_properties(cloth_ghost PROPERTIES OUTPUT_NAME cloth-ghost SUFFIX .wasm)
  # What has to be inlined says so. To inline less of the rest makes the module an eighth smaller.
  set(inlining -inline-threshold=60)
  target_compile_options(cloth_ghost PRIVATE -O2 -flto -msimd128 -fwasm-exceptions -mllvm ${inlining})
  target_link_options(cloth_ghost PRIVATE
    --no-entry -flto -msimd128 -fwasm-exceptions -sSTANDALONE_WASM -sMALLOC=emmalloc
    -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1280KB -sMAXIMUM_MEMORY=2GB
    -sSTACK_SIZE=64KB -sEXPORTED_FUNCTIONS=__emscripten_stack_restore
    LINKER:--wrap=emscripten_resize_heap LINKER:-mllvm,${inlining})
  # A tick calls nothing that needs a lock, so all the rest is built as if for one thread.
  set_source_files_properties(wasm/api/worker_pool.cpp PROPERTIES
    COMPILE_OPTIONS "-matomics;-fno-lto" SKIP_UNITY_BUILD_INCLUSION ON)
else()
  include(cmake/library.cmake)
endif()

target_include_directories(cloth_ghost PRIVATE wasm)
set_target_properties(cloth_ghost PROPERTIES
  CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
# Every build has to round alike. A fused multiply-add rounds once where WebAssembly rounds twice.
target_compile_options(cloth_ghost PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)

# Most of the time that a file takes to compile goes on the standard headers, so files share them.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(cloth_ghost PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
endif()
