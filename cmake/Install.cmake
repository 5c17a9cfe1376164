# Every installed file finds the others by a relative path, so an installation can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warpeval)
set(data_folder ${CMAKE_INSTALL_DATADIR}/warpeval)
file(RELATIVE_PATH library_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET warpeval_program APPEND PROPERTY INSTALL_RPATH $ORIGIN/${library_from_program})

install(TARGETS warpeval_program)
set_property(TARGET warpeval PROPERTY PUBLIC_HEADER ${PROJECT_SOURCE_DIR}/engine/include/warpeval.h)
install(TARGETS warpeval EXPORT warpeval)
install(DIRECTORY plots/scripts DESTINATION ${data_folder}/plots)
install(DIRECTORY configs examples engine/julia DESTINATION ${data_folder}
        PATTERN Manifest.toml EXCLUDE)
install(DIRECTORY docs TYPE DOC)

install(EXPORT warpeval FILE warpevalConfig.cmake NAMESPACE warpeval:: DESTINATION ${package_folder})
write_basic_package_version_file(warpevalConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/warpevalConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/warpeval.pc.in warpeval.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/warpeval.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "warpeval developers")
set(CPACK_PACKAGE_DESCRIPTION "The program, the C library and the Julia package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, cmake, ninja-build")
include(CPack)
