# The native tests, which take the library in each of the two ways that a user can.
cmake_minimum_required(VERSION 3.21)
project(ClothGhostTests C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(root ${PROJECT_SOURCE_DIR}/../..)

option(INSTALLED "Test an installed library, and not one that is built here" OFF)
if(INSTALLED)
  find_package(ClothGhost REQUIRED)
else()
  add_subdirectory(${root} engine)
endif()
add_subdirectory(${root}/examples/drape drape)

find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
file(GLOB tests CONFIGURE_DEPENDS *.cpp)
add_executable(native-tests ${tests})
target_link_libraries(native-tests PRIVATE ClothGhost::ClothGhost GTest::gtest_main Threads::Threads)
# The tests reach past the C header, and so compile some of the engine's inline code themselves.
target_include_directories(native-tests PRIVATE ${root}/wasm)
target_compile_options(native-tests PRIVATE -ffp-contract=off -fno-math-errno)
target_compile_definitions(native-tests PRIVATE PINNED_HASHES="${root}/tests/pinned-hashes.txt")
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(native-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
endif()
