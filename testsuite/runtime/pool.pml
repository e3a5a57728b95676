/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A Spin model of how runtime/pool.cc and runtime/helper.cc pass one channel between two helpers.
   The owner chooses a helper a few times, and then ends. One helper at most may serve the channel,
   none may touch it once it is unmapped, and it must be unmapped though no futex times out.
   BREAK_... plants a fault, to show that the model finds it. */

#define CHOICES 3
#define nobody 2

byte wanted, server;
bool served[2];
bool mapped = true;
byte users; /* The helpers that are running one of its jobs. */
bool sleeping[2], in_futex[2];

inline wake(who) {
  if
  :: atomic { sleeping[who] -> sleeping[who] = false }; in_futex[who] = false
  :: atomic { !sleeping[who] }
  fi
}

inline reseat(choice) {
#ifdef BREAK_ORDER
  seen = server;
  wanted = choice;
#else
  wanted = choice;
  seen = server;
#endif
  wake(seen)
}

proctype helper(byte self) {
  byte next;
  bool drowsy;
  do
  :: if
     :: served[self] ->
        next = wanted;
        if
        :: next == self ->
           d_step { users++; assert(mapped && users == 1) }
           d_step { users--; assert(mapped) }
        :: next == nobody -> served[self] = false; mapped = false
        :: else ->
           served[self] = false;
           server = next;
           served[next] = true;
           wake(next)
        fi
     :: else
     fi;
     if
     :: drowsy && !sleeping[self] -> drowsy = false
     :: !drowsy -> sleeping[self] = true; drowsy = true
     :: drowsy && sleeping[self] ->
        in_futex[self] = sleeping[self];
end:    !in_futex[self]
     fi
  od
}

init {
  byte round, seen, choice;
  served[0] = true;
  atomic { run helper(0); run helper(1) }
  for (round : 1 .. CHOICES) {
    select (choice : 0 .. 1);
    reseat(choice)
  }
  reseat(nobody);
  !mapped
}
