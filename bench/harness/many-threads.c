// SPDX-License-Identifier: GPL-3.0-or-later
// Linked with --wrap=main, runs a program's main function on THREADS threads at once.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef THREADS
#define THREADS 8
#endif

int program_main(int argc, char **argv) __asm__("__real_main");
int threaded_main(int argc, char **argv) __asm__("__wrap_main");

struct arguments {
  int count;
  char **values;
};

static void *run_program(void *data) {
  const struct arguments *arguments = data;
  int status = program_main(arguments->count, arguments->values);
  if (status != 0)
    exit(status);
  return NULL;
}

int threaded_main(int argc, char **argv) {
  struct arguments arguments = {argc, argv};
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    int error = pthread_create(&threads[i], NULL, run_program, &arguments);
    if (error != 0) {
      fprintf(stderr, "cannot create a thread: %s\n", strerror(error));
      exit(1);
    }
  }
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  return 0;
}
