/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loads, uses and unloads a module built from client.c, from threads that outlive it. */

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void *use_module(void *path) {
  void *module = dlopen(path, RTLD_NOW);
  if (!module)
    abort();
  ((void (*)(long))dlsym(module, "run_checks"))(100);
  dlclose(module);
  usleep(2000); /* A helper that was left spinning in unmapped code would now crash. */
  return NULL;
}

int main(int argc, char **argv) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, use_module, argv[argc - 1]) != 0)
    return 1;
  pthread_join(thread, NULL);
  use_module(argv[argc - 1]);
  use_module(argv[argc - 1]);
  return 0;
}
