// Preloaded, this answers every request for a file lock with ANSWER, and takes none, as some network disks do.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

int fcntl(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  struct flock *argument = va_arg(rest, void *);
  va_end(rest);
  if (command == F_GETLK) argument->l_type = F_UNLCK;
  if (command == F_GETLK || command == F_SETLK || command == F_SETLKW) return ANSWER;
  return syscall(SYS_fcntl, file, command, argument);
}

int fcntl64(int file, int command, ...) __attribute__((alias("fcntl")));
