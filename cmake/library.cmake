# The native library, and what `cmake --install` puts in place for `find_package(ClothGhost)`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(cloth_ghost ${sources})
add_library(ClothGhost::ClothGhost ALIAS cloth_ghost)
set_target_properties(cloth_ghost PROPERTIES
  EXPORT_NAME ClothGhost
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

# The header gets a folder of its own, so that callers see none of the engine's other headers.
configure_file(wasm/api/cloth_ghost.h include/cloth_ghost.h COPYONLY)
target_include_directories(cloth_ghost INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# A project that is all C links with the C compiler, which leaves out the C++ runtime.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM runtime REPLACE ".+" "$<$<LINK_LANGUAGE:C>:\\0>")
target_link_libraries(cloth_ghost INTERFACE ${runtime})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ClothGhost)
write_basic_package_version_file(ClothGhostConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS cloth_ghost EXPORT ClothGhost)
install(FILES wasm/api/cloth_ghost.h TYPE INCLUDE)
install(EXPORT ClothGhost NAMESPACE ClothGhost:: FILE ClothGhostConfig.cmake
  DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/ClothGhostConfigVersion.cmake DESTINATION ${package_folder})
