// SPDX-License-Identifier: GPL-3.0-or-later
// Runs a workload many times, each time with one fault planted in its heap, and prints a line for
// each run: what AddressSanitizer found, or else the workload's result.
//
//     planting RUNS
//
// It is linked with --wrap for the allocation functions, and is not itself instrumented.
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

unsigned long workload(void);

enum { MAX_BLOCKS = 1 << 16, GRANULE = 8 };

static struct {
  char *start;
  size_t size;
} blocks[MAX_BLOCKS];
static long allocations, faulty_allocation = -1;
static int is_shortened; // Otherwise a granule of some live block is poisoned at that moment.
static char *victim;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and libasan choose these names.
void __asan_on_error(void) {
  printf("%p %s %s of %zu at %td\n", __asan_get_report_pc(), __asan_get_report_description(),
         __asan_get_report_access_type() ? "write" : "read", __asan_get_report_access_size(),
         (char *)__asan_get_report_address() - victim);
  fflush(stdout);
  _exit(0);
}

static size_t granted(size_t size) {
  size_t missing = is_shortened && allocations == faulty_allocation ? 1 + random() % 12 : 0;
  return size > missing ? size - missing : size;
}

static void poison_live_block(void) {
  for (int attempt = 0; attempt < 100; attempt++) {
    long index = attempt == 0 && random() % 2 ? allocations : random() % (allocations + 1);
    if (blocks[index].start && blocks[index].size >= GRANULE) {
      victim = blocks[index].start;
      __asan_poison_memory_region(victim + random() % (blocks[index].size / GRANULE) * GRANULE,
                                  GRANULE);
      return;
    }
  }
}

static void *allocated(void *start, size_t size) {
  if (allocations == MAX_BLOCKS)
    abort();
  blocks[allocations].start = start, blocks[allocations].size = size;
  if (allocations == faulty_allocation && is_shortened)
    victim = start;
  else if (allocations == faulty_allocation)
    poison_live_block();
  allocations++;
  return start;
}

static void *forgotten(void *start) {
  for (long index = allocations - 1; start && index >= 0; index--)
    if (blocks[index].start == start) {
      blocks[index].start = NULL;
      break;
    }
  return start;
}

void *__real_malloc(size_t size);
void *__real_realloc(void *start, size_t size);
void __real_free(void *start);

void *__wrap_malloc(size_t size) {
  size = granted(size);
  return allocated(__real_malloc(size), size);
}

void *__wrap_realloc(void *start, size_t size) {
  size = granted(size);
  return allocated(__real_realloc(forgotten(start), size), size);
}

void __wrap_free(void *start) {
  __real_free(forgotten(start));
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char **argv) {
  printf("0 result %lx\n", workload());
  const long total = allocations;
  for (int run = 1; argc == 2 && run <= atoi(argv[1]); run++) {
    fflush(stdout);
    if (fork() == 0) {
      srandom(run);
      allocations = 0, faulty_allocation = random() % total, is_shortened = run % 3 == 0;
      printf("0 result %lx\n", workload());
      fflush(stdout);
      _exit(0);
    }
    int status;
    wait(&status);
    if (status != 0)
      printf("0 status %d\n", status);
  }
}
