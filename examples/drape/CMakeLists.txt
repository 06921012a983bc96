cmake_minimum_required(VERSION 3.21)
project(Drape C)

# A project that has the engine's sources calls add_subdirectory on them instead.
if(NOT TARGET ClothGhost::ClothGhost)
  find_package(ClothGhost 0.2 REQUIRED)
endif()

add_executable(drape drape.c)
target_link_libraries(drape PRIVATE ClothGhost::ClothGhost)
