// SPDX-License-Identifier: MIT
// The counters of programs built with --count. Each thread has an array of its own, so counting
// needs no atomic operation, and a function has the same range in every array. An array outlives
// its thread, and then serves the next one.
#include "abi.h"
#include "helper.h"
#include "kernel.h"
#include "text.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <new>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <threads.h>

extern "C" int __register_atfork(void (*prepare)(), void (*parent)(), void (*child)(),
                                 void *module);
extern "C" [[gnu::visibility("hidden")]] void *__dso_handle;

__thread uint64_t *sidecheck_counters __attribute__((tls_model("initial-exec")));

namespace sidecheck {
namespace {

// Only the pages that are used take memory.
constexpr size_t most_counters = size_t{1} << 21;
constexpr size_t most_bytes_of_names = size_t{1} << 26;

struct CounterArray {
  CounterArray *next;
  bool has_thread;
  bool is_summed; // What a helper checks does not cost the program's threads.
  std::array<uint64_t, most_counters> values;
};

// What is kept of a function, which may be unloaded. Its file's name follows.
struct CountedFunction {
  CountedFunction *next;
  size_t first, size;

  char *path() { return reinterpret_cast<char *>(this + 1); }
};

Mutex mutex;
CounterArray *arrays;
CounterArray *written; // The totals that are in the files already.
CountedFunction *functions;
char *free_names, *end_of_names;
size_t counters_used = 1; // A function's offset is 0 until it has one.
tss_t merge_key;
bool has_merge_key;

// A signal handler may count too, so none may run while the lock is held.
class Locked {
public:
  Locked() : blocked_(kernel::change_blocked_signals(SIG_SETMASK, ~kernel::Signals{0})) {
    mutex.lock();
  }
  ~Locked() {
    mutex.unlock();
    kernel::change_blocked_signals(SIG_SETMASK, blocked_);
  }
  Locked(const Locked &) = delete;
  Locked &operator=(const Locked &) = delete;

private:
  kernel::Signals blocked_;
};

// The code that asked for its counters cannot go on without them.
[[noreturn]] void give_up(const char *cause) {
  (Text() << "sidecheck: cannot count checks: " << cause).print();
  __builtin_trap();
}

template <typename Type> Type *reserve(size_t bytes = sizeof(Type)) {
  char *memory = kernel::map(bytes, PROT_READ | PROT_WRITE, MAP_NORESERVE);
  if (!memory)
    give_up("out of address space");
  return reinterpret_cast<Type *>(memory);
}

void merge_at_thread_exit(void *array) {
  const Locked locked;
  sidecheck_counters = nullptr;
  static_cast<CounterArray *>(array)->has_thread = false;
}

// What was counted before the fork is the parent's to write.
void reset_in_child() {
  new (&mutex) Mutex;
  const Locked locked;
  std::fill_n(written->values.begin(), counters_used, 0);
  for (CounterArray *array = arrays; array; array = array->next) {
    std::fill_n(array->values.begin(), counters_used, 0);
    array->has_thread = array->values.data() == sidecheck_counters;
  }
}

void start_counting() {
  written = reserve<CounterArray>();
  free_names = reserve<char>(most_bytes_of_names);
  end_of_names = free_names + most_bytes_of_names;
  has_merge_key = tss_create(&merge_key, merge_at_thread_exit) == thrd_success;
  __register_atfork(nullptr, nullptr, reset_in_child, __dso_handle);
}

uint64_t *take_array() {
  const bool is_summed = !Helper::is_calling_thread();
  CounterArray *array = arrays;
  while (array && (array->has_thread || array->is_summed != is_summed))
    array = array->next;
  if (!array) {
    array = reserve<CounterArray>();
    array->is_summed = is_summed;
    array->next = arrays;
    arrays = array;
  }
  array->has_thread = true;
  if (has_merge_key)
    tss_set(merge_key, array);
  return array->values.data();
}

size_t add_function(const char *path, size_t size) {
  const size_t path_bytes = (strlen(path) / sizeof(uint64_t) + 1) * sizeof(uint64_t);
  if (size > most_counters - counters_used ||
      sizeof(CountedFunction) + path_bytes > static_cast<size_t>(end_of_names - free_names))
    give_up("too many functions have run");
  auto *function = new (free_names) CountedFunction{functions, counters_used, size};
  free_names += sizeof(CountedFunction) + path_bytes;
  std::copy_n(path, strlen(path), function->path());
  counters_used += size;
  functions = function;
  return function->first;
}

// How often COUNTER has gone up since it was last asked.
uint64_t take_news(size_t counter) {
  uint64_t total = 0;
  for (const CounterArray *array = arrays; array; array = array->next)
    total += array->is_summed ? __atomic_load_n(&array->values[counter], __ATOMIC_RELAXED) : 0;
  return total - std::exchange(written->values[counter], total);
}

// The report's directory is not made again once it is gone: without its rows, counts mean nothing.
long open_counts(char *path) {
  const auto open = [&] {
    return kernel::call(SYS_openat, AT_FDCWD, path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  };
  if (const long file = open(); file != -ENOENT)
    return file;
  char &last_slash = path[std::string_view(path).rfind('/')];
  last_slash = '\0';
  kernel::call(SYS_mkdirat, AT_FDCWD, path, 0777);
  last_slash = '/';
  return open();
}

// Returns 0, or minus an error's number. Other processes may be adding to the same file.
long add_to_file(CountedFunction &function) {
  const long file = open_counts(function.path());
  if (file < 0)
    return file;
  kernel::call(SYS_flock, file, LOCK_EX);
  long error = 0;
  constexpr size_t at_once = 64;
  for (size_t done = 0; done < function.size && error == 0; done += at_once) {
    std::array<uint64_t, at_once> totals{};
    const size_t size = std::min(at_once, function.size - done);
    const auto bytes = static_cast<long>(size * sizeof(uint64_t));
    kernel::call(SYS_pread64, file, totals.data(), bytes, done * sizeof(uint64_t));
    for (size_t i = 0; i < size; i++)
      totals[i] += take_news(function.first + done + i);
    const long result =
        kernel::call(SYS_pwrite64, file, totals.data(), bytes, done * sizeof(uint64_t));
    error = result == bytes ? 0 : result < 0 ? result : -ENOSPC;
  }
  // A child that another thread forks meanwhile would hold the lock through its own descriptor.
  kernel::call(SYS_flock, file, LOCK_UN);
  kernel::call(SYS_close, file);
  return error;
}

void complain(const char *path, long error) {
  Text message;
  message << "sidecheck: cannot add counts to '" << path << "': ";
  if (error == -ENOENT)
    message << "the report's directory is gone";
  else if (error == -EACCES || error == -EROFS)
    message << "it is not writable";
  else if (error == -ENOSPC || error == -EDQUOT)
    message << "the disk is full";
  else
    message << "system error " << static_cast<uint64_t>(-error);
  message.print();
}

// In a static link this runs after the program's destructors, which may count.
[[gnu::destructor(101)]] void write_at_unloading() {
  sidecheck_write_counts();
  if (std::exchange(has_merge_key, false))
    tss_delete(merge_key);
}

} // namespace
} // namespace sidecheck

using namespace sidecheck;

uint64_t *sidecheck_find_counters(uint64_t *offset, uint64_t size, const char *path) {
  const Locked locked;
  const int saved_errno = errno;
  if (!written)
    start_counting();
  if (!sidecheck_counters)
    sidecheck_counters = take_array();
  if (*offset == 0)
    __atomic_store_n(offset, add_function(path, size) * sizeof(uint64_t), __ATOMIC_RELAXED);
  errno = saved_errno;
  return sidecheck_counters + *offset / sizeof(uint64_t);
}

void sidecheck_write_counts() {
  if (!functions)
    return;
  const Locked locked;
  bool has_complained = false;
  for (CountedFunction *function = functions; function; function = function->next)
    if (const long error = add_to_file(*function); error && !std::exchange(has_complained, true))
      complain(function->path(), error);
}
