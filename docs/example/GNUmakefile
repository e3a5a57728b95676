# SPDX-License-Identifier: GPL-3.0-or-later
# make CC="sidecheck gcc" CXX="sidecheck g++"
CFLAGS = -O2
CXXFLAGS = -O2

example: main.o series.o
	$(CXX) $(LDFLAGS) -o $@ $^ $(LDLIBS)

main.o series.o: series.h
