/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A C user of libhelper, as a program or a loadable module; see linking.sh. */

#include "emitted.h"

#include <assert.h>
#include <stdlib.h>

struct job {
  sidecheck_slice_fn slice;
  long value;
};

static void check(long value) {
  assert(value < 1000);
}

static uint64_t slice(const void *job, int report) {
  const long value = ((const struct job *)job)->value;
  if (report)
    check(value);
  return value < 1000 ? sizeof(struct job) : 0;
}

/* Checks each number below COUNT, in OpenMP threads if there are any. */
void run_checks(long count) {
#pragma omp parallel num_threads(4)
  {
#pragma omp for nowait
    for (long value = 0; value < count; value++) {
      struct job *job = begin_cheap_job(sizeof *job);
      if (job) {
        *job = (struct job){slice, value};
        end_cheap_job(job + 1);
      } else {
        check(value);
      }
    }
    fence();
  }
}

int main(int argc, char **argv) {
  run_checks(argc > 1 ? strtol(argv[1], NULL, 10) : 1000);
  return 0;
}
