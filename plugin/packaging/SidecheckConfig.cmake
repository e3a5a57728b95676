# SPDX-License-Identifier: GPL-3.0-or-later
# find_package(Sidecheck) defines:
#
#   Sidecheck::Sidecheck  link a target to it to compile that target with the plugin
#   Sidecheck_LAUNCHER    the sidecheck command, if it is on the PATH or in the same prefix
#
# Sidecheck_OPTIONS, if set beforehand, lists the plugin's options: "mode=exact;explain".

if(TARGET Sidecheck::Sidecheck)
  return()
endif()

# Adds the plugin that was built for LANGUAGE's compiler.
function(_sidecheck_add_language libdir language)
  set(compiler "${CMAKE_${language}_COMPILER}")
  separate_arguments(first_arguments UNIX_COMMAND "${CMAKE_${language}_COMPILER_ARG1}")
  execute_process(COMMAND "${compiler}" ${first_arguments} -dumpmachine
                  OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(plugin "${libdir}/sidecheck/${machine}/${CMAKE_${language}_COMPILER_VERSION}/sidecheck.so")
  if(NOT CMAKE_${language}_COMPILER_ID STREQUAL "GNU" OR NOT EXISTS "${plugin}")
    message(WARNING "Sidecheck has no plugin for ${compiler}, so ${language} is compiled plainly. "
                    "To build one for a GCC, configure Sidecheck with TARGET_CC set to it.")
    return()
  endif()

  list(TRANSFORM Sidecheck_OPTIONS PREPEND "-fplugin-arg-sidecheck-" OUTPUT_VARIABLE arguments)
  # Under -flto, functions are optimised by the link command.
  foreach(flag IN ITEMS "-fplugin=${plugin}" ${arguments})
    target_compile_options(Sidecheck::Sidecheck INTERFACE "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
    target_link_options(Sidecheck::Sidecheck INTERFACE "$<$<LINK_LANGUAGE:${language}>:${flag}>")
  endforeach()
  # The driver finds a collect2 there that adds libhelper to a link which uses it.
  target_link_options(Sidecheck::Sidecheck INTERFACE
                      "$<$<LINK_LANGUAGE:${language}>:-B${libdir}/sidecheck/link/>")
endfunction()

function(_sidecheck_add_target libdir)
  add_library(Sidecheck::Sidecheck INTERFACE IMPORTED)
  foreach(language IN ITEMS C CXX Fortran)
    if(CMAKE_${language}_COMPILER_LOADED)
      _sidecheck_add_language("${libdir}" ${language})
    endif()
  endforeach()
endfunction()

get_filename_component(_sidecheck_libdir "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
_sidecheck_add_target("${_sidecheck_libdir}")
find_program(Sidecheck_LAUNCHER sidecheck
             HINTS "${_sidecheck_libdir}/../bin" "${_sidecheck_libdir}/../../bin")
unset(_sidecheck_libdir)
