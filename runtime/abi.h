/* SPDX-License-Identifier: MIT */
/* The C ABI between code that the plugin emits and libhelper. Later releases only add to it.

   Behind
   ------
   A job is a slice pointer followed by its operands: BYTES in all, a multiple of 8 and at most
   SIDECHECK_MAX_JOB_BYTES, at an address aligned to 8. With `t` for sidecheck_thread, whose fields
   are all accessed as volatile, a cheap job is sent like this:

       if (t.gate > 0) { t.gate -= BYTES; goto check_here; }
       t.gate = SIDECHECK_GATE_BUSY;
       job = t.cursor;
       if (job + BYTES > t.limit && !(job = sidecheck_reserve_cheap(BYTES, CYCLES)))
         goto check_here;
       ...store the slice pointer and the operands...       (volatile, or a barrier after them)
       t.cursor = job + BYTES;
       t.gate = 0;

   A costly job (any loop or call, lazy memory, a large copy) should start at once:

       if (t.gate > 0) { t.gate -= BYTES; goto check_here; }
       if (!(job = sidecheck_reserve(BYTES))) goto check_here;
       ...store the slice pointer and the operands...
       sidecheck_publish(job + BYTES);

   `check_here` is the original check. One reservation may hold several jobs back to back, or one
   job with an array of operands: that is the plain buffer for a short run of known length.

   A costly job may end in sidecheck_dispatch instead, for either or both of two reasons:

   - It is divisible: its work is a row of UNITS, and words 1 and 2 of the job say which the slice
     evaluates, [FROM, TO). The runtime fills them in, and may make two jobs of it. Running [0, K)
     and then [K, UNITS) must find what running [0, UNITS) would.
   - It is early: the program has yet to reach the check. It must get there without a join or
     another job, and then opens the gate:

       sent = ...sidecheck_dispatch(job, job + BYTES, UNITS, 1);
       ...
       if (!sent) goto check_here;
       t.gate = 0;

   A loop may fill a cheap job in place, as a strip. It takes room as for a cheap job, but from
   sidecheck_reserve_strip, and moves the cursor past it with the gate still busy. From then on the
   job must be valid at every moment, and its slice must return BYTES. To give back unused room, the
   loop first lowers the cursor and only then changes what the slice returns.

   Before a fence, and before a store that may reach a job's lazy memory:

       if (t.pending) sidecheck_join();

   Every failure path that a pending job may precede, or that a slice may reach, starts with
   sidecheck_failing(). A function joins before it returns, so its callers hold no runtime state.

   Ahead
   -----
       handle = sidecheck_ahead_begin(scan, &live_ins, sizeof live_ins, trips, strip, cycles);
       i = 0;
       if (handle)
         while ((watermark = sidecheck_ahead_next(handle, i)) > i)
           for (; i < watermark; i++) ...check-free body...
       for (; i < trips; i++) ...original body...

   Counting
   --------
   A function that counts has a static word, `offset`, which starts as 0. On entry it finds its SIZE
   counters, which only the calling thread writes:

       if (sidecheck_counters && offset) counters = (char *)sidecheck_counters + offset;
       else counters = sidecheck_find_counters(&offset, SIZE, PATH);

   No entry point throws or changes errno. */
#pragma once

#include <stdint.h>

/* Byte offsets of the fields of sidecheck_thread, each 8 bytes wide, and its size. */
#define SIDECHECK_THREAD_GATE 0
#define SIDECHECK_THREAD_CURSOR 8
#define SIDECHECK_THREAD_LIMIT 16
#define SIDECHECK_THREAD_PENDING 24
#define SIDECHECK_THREAD_BYTES 32

/* Byte offsets of FROM and TO in a divisible job. */
#define SIDECHECK_JOB_FROM 8
#define SIDECHECK_JOB_TO 16

#define SIDECHECK_GATE_BUSY (INT64_C(1) << 62)
#define SIDECHECK_MAX_JOB_BYTES 16384
#define SIDECHECK_MAX_LIVE_IN_BYTES 512

#ifdef __cplusplus
extern "C" {
#endif

/* Evaluates the job at JOB, whose first word is this function. Returns the job's BYTES if its
   checks pass. If one fails, it returns 0 when REPORT is 0, and calls the real handler otherwise.
   It has no other effect, and may be run more than once, on either thread. */
typedef uint64_t (*sidecheck_slice_fn)(const void *job, int report);

/* Checks iterations [FROM, TO), with no side effect. Returns the first that fails, or TO. */
typedef uint64_t (*sidecheck_scan_fn)(const void *live_ins, uint64_t from, uint64_t to);

struct sidecheck_thread_state {
  /* While positive, jobs are refused: it counts down their bytes until the runtime is asked again.
     It is also the busy flag, which keeps a signal handler away from a half-written job. */
  int64_t gate;
  /* The free part of the open segment; both are 0 when none is open. */
  uintptr_t cursor;
  uintptr_t limit;
  /* Nonzero if a job may have been sent since the last join. */
  uint64_t pending;
};

/* The plugin defines SIDECHECK_ABI_CONSTANTS_ONLY, since it does not link libhelper. */
#ifndef SIDECHECK_ABI_CONSTANTS_ONLY
#pragma GCC visibility push(default)

extern __thread volatile struct sidecheck_thread_state sidecheck_thread
    __attribute__((tls_model("initial-exec")));

/* A costly job whose cycles can be estimated at run time is not worth offering below this. */
extern uint64_t sidecheck_min_job_cycles;

/* Returns room for BYTES of costly jobs, with the gate busy. Or returns null, with the gate set for
   what follows: the caller runs the check itself. It waits only to report a failed job. */
void *sidecheck_reserve(uint64_t bytes);

/* The same for a cheap job, or a whole strip, whose checks cost about CYCLES. */
void *sidecheck_reserve_cheap(uint64_t bytes, uint64_t cycles);
void *sidecheck_reserve_strip(uint64_t bytes, uint64_t cycles);

/* Ends the reserved jobs at END, hands the open segment to the helper and opens the gate. */
void sidecheck_publish(void *end);

/* The same for the one job at JOB. UNITS is 0 unless it is divisible. If EARLY is set, the gate
   stays busy, and the job is not reported until it is opened. Returns 0, with the gate open, if the
   caller must run an early check itself after all. */
int sidecheck_dispatch(void *job, void *end, uint64_t units, int early);

/* Settles this thread's jobs, running those that the helper has not claimed. For the first that
   fails it calls the slice with REPORT set. On return the helper has let go of all of them. */
void sidecheck_join(void);

/* Settles the jobs that precede a check which has just failed. On the helper it does not return:
   the job is abandoned, and its owner runs it again to reach the same failure. */
void sidecheck_failing(void);

/* Comes before a longjmp or pthread_exit. In a signal handler these abandon the function that was
   interrupted, whose jobs must be settled while their memory is as it was. */
void sidecheck_leaving(void);

/* Offers the checks of a loop of TRIPS iterations, to be scanned STRIP at a time, and copies
   LIVE_INS. Returns a handle, or null if the helper is absent, busy or not worth it. */
void *sidecheck_ahead_begin(sidecheck_scan_fn scan, const void *live_ins, uint64_t live_in_bytes,
                            uint64_t trips, uint64_t strip, uint64_t scan_cycles_per_iteration);

/* The program has run iterations [0, POSITION). Returns a watermark above POSITION, below which no
   check fails, scanning one strip itself if the helper is not ahead. Or returns POSITION, if that
   is TRIPS or fails: then the helper has let go and the handle is dead. */
uint64_t sidecheck_ahead_next(void *handle, uint64_t position);

extern __thread uint64_t *sidecheck_counters __attribute__((tls_model("initial-exec")));

/* At exit the SIZE counters are added to the file at the absolute PATH. */
uint64_t *sidecheck_find_counters(uint64_t *offset, uint64_t size, const char *path);

/* Adds what has been counted so far to the files, for a program that ends without destructors. */
void sidecheck_write_counts(void);

#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif
