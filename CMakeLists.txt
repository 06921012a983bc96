# One description for both builds: under Emscripten it makes the module, otherwise the native tests.
cmake_minimum_required(VERSION 3.20)
project(ClothGhost CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(CLOTH_GHOST_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLOTH_GHOST_TIDY "Run clang-tidy on each file as it is compiled" OFF)

# A fused multiply-add rounds once where wasm rounds twice, so contraction would change the bits.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Werror)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fno-exceptions -fno-rtti)
elseif(CLOTH_GHOST_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O2 -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

if(CLOTH_GHOST_TIDY)
  set(CMAKE_CXX_CLANG_TIDY clang-tidy --quiet)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS wasm/*.cpp)
add_library(simulation OBJECT ${sources})
target_include_directories(simulation PUBLIC wasm)

if(EMSCRIPTEN)
  # The module is downloaded, so it is built for size. The passes of a tick are optimised more, and the
  # few that measurably need it the most. They are vectorised by hand, so the compiler's own
  # unrolling would add bytes and no speed.
  set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -DNDEBUG -fno-unroll-loops -fno-vectorize -fno-slp-vectorize")
  function(optimise level)
    list(TRANSFORM ARGN REPLACE ".+" "wasm/\\0.cpp")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS ${level})
  endfunction()
  optimise(-Os
    cloth/air cloth/embedding cloth/grid_normals cloth/piercing_recovery cloth/solver cloth/vertex_normals
    cloth/constraints/grid_distance cloth/constraints/mesh_distance cloth/constraints/point_buffer
    cloth/constraints/shape_memory cloth/constraints/tethers
    collision/closest collision/collider_set collision/forecast collision/mid_phase collision/proximity collision/shape_query
    collision/solid_contacts collision/feature_query
    collision/surface collision/surface_contacts
    meshing/fold_occlusion meshing/grid_surface meshing/hem meshing/pose_correction meshing/tube
    rope/contact_forces rope/contacts rope/frames rope/solver)
  optimise(-O2
    cloth/contacts cloth/self_collision cloth/constraints/bending cloth/constraints/hinges
    cloth/constraints/backstop cloth/constraints/momentum
    cloth/constraints/thread_kernel cloth/constraints/thread_layout cloth/integrate rope/chain)

  # Standalone, with a flat C interface: one import, and no generated JavaScript to upset bundlers.
  add_executable(cloth-ghost)
  set_target_properties(cloth-ghost PROPERTIES SUFFIX .wasm)
  target_link_libraries(cloth-ghost PRIVATE simulation)
  target_link_options(cloth-ghost PRIVATE
    --no-entry -msimd128 -fno-exceptions -sSTANDALONE_WASM -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=2GB -sBINARYEN_EXTRA_PASSES=-Oz
    # Removing partial redundancies copies code, and the browser's compiler does it anyway.
    LINKER:-mllvm=-enable-pre=false LINKER:-mllvm=-enable-load-pre=false)
else()
  find_package(GTest REQUIRED)
  file(GLOB tests CONFIGURE_DEPENDS tests/native/*.cpp)
  add_executable(native-tests ${tests})
  target_link_libraries(native-tests PRIVATE simulation GTest::gtest_main)
  target_compile_definitions(native-tests PRIVATE
    PINNED_HASHES="${PROJECT_SOURCE_DIR}/tests/pinned-hashes.txt")
  set_source_files_properties(${sources} ${tests} PROPERTIES
    OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/.clang-tidy)
endif()
