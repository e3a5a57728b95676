/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A Spin model of runtime/scan.h: two loops in a row, of strips one iteration long.
   BREAK_WITHDRAW plants a fault, to show that the model finds it. */

#define TRIPS 4

mtype = { idle, offered, scanning };

mtype state = idle;
bool withdrawn;
byte watermark, owner_mark;
byte failing;  /* The first iteration that fails, or TRIPS. */
byte verified; /* Some thread has seen every earlier iteration pass. */
bool in_use;   /* The helper is reading the loop's memory. */

inline scan(from, reached) {
  d_step {
    assert(from <= verified && from < TRIPS);
    reached = (from == failing -> from : from + 1);
    verified = (reached > verified -> reached : verified)
  }
}

active proctype owner() {
  byte loop, position, mark;
  for (loop : 1 .. 2) {
    select (failing : 0 .. TRIPS);
    d_step { position = 0; verified = 0 }
    watermark = 0;
    owner_mark = 0;
    state = offered;
    do
    :: position == TRIPS -> break
    :: else ->
       mark = watermark;
       if
       :: mark <= position -> scan(position, mark); owner_mark = mark
       :: else
       fi;
       if
       :: mark == position -> break
       :: else -> assert(mark <= failing); position = mark
       fi
    od;
    withdrawn = true;
#ifndef BREAK_WITHDRAW
    atomic { state != scanning -> state = idle }
#endif
    withdrawn = false;
    assert(position == failing && !in_use)
  }
}

active proctype helper() {
  byte from, reached;
end:
  do
  :: atomic { state == offered -> state = scanning; in_use = true }
     from = (watermark > owner_mark -> watermark : owner_mark);
     if
     :: from < TRIPS && !withdrawn -> scan(from, reached); watermark = reached
     :: else -> reached = from
     fi;
     d_step { in_use = false; state = (reached > from && reached < TRIPS -> offered : idle) }
  od
}
