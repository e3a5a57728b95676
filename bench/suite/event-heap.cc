// SPDX-License-Identifier: GPL-3.0-or-later
// An event-driven simulation that asserts its whole heap, back links included, after every
// operation.
// on: -O2
// off: -O2 -DNDEBUG
// target: 1.45
#include "suite.h"

#include <cassert>
#include <cstdio>
#include <utility>
#include <vector>

struct Queue {
  struct Event {
    double time;
    int cell;
  };
  std::vector<Event> heap;
  std::vector<int> slot; // Where each cell's event is in the heap.
  bool valid() const {
    for (size_t i = 0; i < heap.size(); i++)
      if (slot[heap[i].cell] != int(i) || (i && heap[i].time < heap[(i - 1) / 2].time))
        return false;
    return true;
  }
  void postpone_first(double delay) {
    heap[0].time += delay;
    for (size_t i = 0, child; (child = 2 * i + 1) < heap.size(); i = child) {
      child += child + 1 < heap.size() && heap[child + 1].time < heap[child].time;
      if (heap[i].time <= heap[child].time)
        break;
      std::swap(heap[i], heap[child]);
      slot[heap[i].cell] = i, slot[heap[child].cell] = child;
    }
    assert(valid());
  }
};

// Integrates one cell's oscillator up to its next event and returns the delay.
[[gnu::noinline]] double advance(double &x, double &v) {
  for (int step = 0; step < 150; step++)
    v += .01 * ((1 - x * x) * v - x), x += .01 * v;
  return .1 + x * x;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2000, 30000, 150000);
  volatile int cells = 1024;
  Queue q;
  std::vector<double> x(cells), v(cells);
  for (int c = 0; c < cells; c++)
    q.heap.push_back({c * 1e-3, c}), q.slot.push_back(c), x[c] = .1 + c * 1e-3;
  for (int event = 0; event < run.passes; event++) {
    if (event == run.faulty_pass)
      q.heap.back().time = 0; // Fault: a key changed in place.
    int c = q.heap[0].cell;
    q.postpone_first(advance(x[c], v[c]));
  }
  std::printf("%.4e\n", q.heap[0].time);
}
