/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The sequences of runtime/abi.h, written by hand as the plugin emits them. Valid C and C++. */
#pragma once

#include "abi.h"

#include <stddef.h>

/* Emitted code makes volatile stores; ThreadSanitizer needs to be shown that they are atomic. */
static inline void write_gate(int64_t gate) {
  __atomic_store_n(&sidecheck_thread.gate, gate, __ATOMIC_RELAXED);
}

/* Each of these returns room for a job of BYTES, or null if the check is to run in place. */
static inline void *begin_cheap_job(uint64_t bytes) {
  if (sidecheck_thread.gate > 0) {
    write_gate(sidecheck_thread.gate - (int64_t)bytes);
    return NULL; /* NOLINT(modernize-use-nullptr): C includes this too. */
  }
  write_gate(SIDECHECK_GATE_BUSY);
  const uintptr_t job = sidecheck_thread.cursor;
  return job + bytes > sidecheck_thread.limit ? sidecheck_reserve_cheap(bytes, 50) : (void *)job;
}

static inline void *begin_costly_job(uint64_t bytes) {
  if (sidecheck_thread.gate > 0) {
    write_gate(sidecheck_thread.gate - (int64_t)bytes);
    return NULL; /* NOLINT(modernize-use-nullptr): C includes this too. */
  }
  return sidecheck_reserve(bytes);
}

static inline void end_cheap_job(void *end) {
  __atomic_store_n(&sidecheck_thread.cursor, (uintptr_t)end, __ATOMIC_RELEASE);
  write_gate(0);
}

static inline void fence(void) {
  if (sidecheck_thread.pending)
    sidecheck_join();
}
