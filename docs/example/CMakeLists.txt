# SPDX-License-Identifier: GPL-3.0-or-later
cmake_minimum_required(VERSION 3.21)
project(example C CXX)

add_library(series SHARED series.c)
target_link_libraries(series PRIVATE m)
add_executable(example main.cc)
target_link_libraries(example PRIVATE series)

# Without this, the project can still be built with Sidecheck as its compiler and linker launcher.
option(USE_SIDECHECK "Compile with the Sidecheck package" OFF)
if(USE_SIDECHECK)
  find_package(Sidecheck 0.1 REQUIRED)
  target_link_libraries(series PRIVATE Sidecheck::Sidecheck)
  target_link_libraries(example PRIVATE Sidecheck::Sidecheck)
endif()
