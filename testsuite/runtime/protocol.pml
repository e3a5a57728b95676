/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A Spin model of runtime/buffer.cc and of the helper's sleep. A segment holds one job, which may
   fail. Memory is sequentially consistent, and the futex has no timeout to hide a lost wake-up.

   OWNERS, JOBS    the size of the model
   FORCED          an owner waits for the helper, as under helper=always: a lost wake-up deadlocks
   MISSED_WAKE_UP  a wake-up may vanish, as it could if a store stayed in flight for microseconds
   BREAK_...       a fault planted to show that the model finds it */

#define SEGMENTS 2

mtype = { read, written, claimed, failed };

typedef Buffer {
  mtype state[SEGMENTS] = read;
  byte job[SEGMENTS];
  byte oldest;
  byte tail;
  byte head;
  bool bad[JOBS];
  bool passed[JOBS];
  bool in_use; /* The helper is reading a job and its lazy memory. */
}

Buffer buffers[OWNERS];
bool sleeping;
bool in_futex;

#define mine buffers[_pid]
#define at(index) ((index) % SEGMENTS)

inline wake() {
  if
  :: sleeping -> sleeping = false; in_futex = false
#ifdef MISSED_WAKE_UP
  :: true
#endif
  :: !sleeping
  fi
}

inline run_job(buffer, number, result) {
  d_step {
    assert(!buffer.passed[number]); /* No job runs twice unless one has failed. */
    result = !buffer.bad[number];
    buffer.passed[number] = result
  }
}

inline reclaim() {
  do
  :: mine.oldest != mine.tail && mine.state[at(mine.oldest)] == read -> mine.oldest++
  :: else -> break
  od
}

#define oldest_failed (mine.oldest != mine.tail && mine.state[at(mine.oldest)] == failed)

/* Every job before LIMIT has passed. */
inline require_passed(limit) {
  d_step {
    for (i : 0 .. JOBS - 1) { assert(i >= limit || mine.passed[i]) }
    i = 0
  }
}

inline join() {
#ifdef FORCED
  do
  :: reclaim();
     if
     :: mine.oldest == mine.tail || oldest_failed -> break
     :: mine.oldest != mine.tail && mine.state[at(mine.oldest)] == read
     fi
  od;
#endif
  last = mine.tail;
  reclaim();
  ok = !oldest_failed;
  do /* Withdraw from the newest back. */
  :: atomic {
       mine.oldest != mine.tail && mine.state[at(mine.tail - 1)] == written ->
       mine.state[at(mine.tail - 1)] = read
     }
     mine.tail--;
     if
     :: ok -> run_job(mine, mine.job[at(mine.tail)], ok)
     :: else
     fi
  :: else -> break
  od;
#ifndef BREAK_JOIN
  if
  :: mine.oldest == mine.tail
  :: mine.oldest != mine.tail && mine.state[at(mine.tail - 1)] == read
  :: atomic {
       mine.oldest != mine.tail && mine.state[at(mine.tail - 1)] == failed ->
       mine.state[at(mine.tail - 1)] = read
     }
     mine.tail--;
     ok = false
  fi;
#endif
  mine.oldest = mine.tail;
  assert(!mine.in_use);
  do /* Run again in order, and report the first failure. */
  :: !ok && mine.bad[mine.job[at(mine.tail)]] ->
     require_passed(mine.job[at(mine.tail)]);
     goto ended
  :: !ok && !mine.bad[mine.job[at(mine.tail)]] ->
     mine.passed[mine.job[at(mine.tail)]] = true;
     mine.tail++;
     assert(mine.tail < last) /* A failure was seen, so one must be reported. */
  :: ok -> break
  od;
  last = 0;
  require_passed(sent)
}

active [OWNERS] proctype owner() {
  byte sent, last, i;
  bool ok;
  do
  :: sent < JOBS ->
     if :: mine.bad[sent] = true :: true fi;
     reclaim();
     if
     :: mine.tail - mine.oldest < SEGMENTS ->
        mine.job[at(mine.tail)] = sent;
        mine.state[at(mine.tail)] = written;
        mine.tail++;
        wake();
        sent++
     :: else -> /* The buffer is full: check in place. A failure first settles earlier jobs. */
        run_job(mine, sent, ok);
        if
        :: ok -> sent++
        :: else -> join(); goto ended
        fi
     fi
  :: sent > 0 ->
     join();
     if
     :: sent == JOBS -> break
     :: else
     fi
  od;
ended:
  skip
}

#define served buffers[which]

active proctype helper() {
  byte which;
  bool worked, drowsy, ok;
  do
  :: worked = false;
     for (which : 0 .. OWNERS - 1) {
       if
       :: atomic {
            served.state[at(served.head)] == written ->
            served.state[at(served.head)] = claimed;
            served.in_use = true
          }
          run_job(served, served.job[at(served.head)], ok);
          d_step { served.in_use = false; served.state[at(served.head)] = (ok -> read : failed) }
          d_step { served.head = served.head + ok; ok = false; worked = true }
       :: else
       fi
     }
     if
     :: worked || (drowsy && !sleeping) -> sleeping = false; drowsy = false
     :: !worked && !drowsy ->
        sleeping = true;
        drowsy = true;
#ifdef BREAK_SLEEP
        goto wait /* Without polling once more. */
#endif
     :: !worked && drowsy && sleeping ->
wait:   in_futex = sleeping;
end:    !in_futex
     fi
  od
}
