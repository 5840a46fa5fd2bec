// The way to Weir: a file of counters, and a socket that takes one message for each connection.
#include "layer.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/** What pthread_atfork calls. That one is linked statically, which would tie the library to one glibc. */
int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void), void *library);

struct counter *counters;
static struct sockaddr_un address = {.sun_family = AF_UNIX};

/** The parent's commands are the parent's to report, and the thread that held the lock is gone. */
static void after_fork(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  forget_times();
  forget_turns();
  forget_snapshots();
}

int start_reporting(void) {
  const char *folder = getenv("WEIR_CAPTURE");
  if (counters || !folder) return counters != NULL;
  char path[sizeof address.sun_path + 16];
  snprintf(path, sizeof path, "%s/counters", folder);
  snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
  int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return 0;
  void *mapped = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (mapped == MAP_FAILED) return 0;
  counters = mapped;
  __register_atfork(NULL, NULL, after_fork, NULL);
  return 1;
}

void begin_message(struct message *message, const char *kind) {
  message->line = open_memstream(&message->bytes, &message->length);
  fprintf(message->line, "{\"is\":\"%s\"", kind);
}

void add_bytes(struct message *message, const char *key, const void *bytes, size_t length) {
  fprintf(message->line, ",\"%s\":\"", key);
  for (size_t at = 0; at < length; at++) fprintf(message->line, "%02x", ((const uint8_t *)bytes)[at]);
  fputc('"', message->line);
}

void add_text(struct message *message, const char *key, char *text) {
  add_bytes(message, key, text, text ? strlen(text) : 0);
  free(text);
}

void add_sizes(struct message *message, const char *key, const size_t *sizes, uint32_t count) {
  if (!sizes) return;
  fprintf(message->line, ",\"%s\":[", key);
  for (uint32_t at = 0; at < count; at++) fprintf(message->line, at ? ",%zu" : "%zu", sizes[at]);
  fputc(']', message->line);
}

static int send_all(int connection, const char *bytes, size_t length) {
  while (length > 0) {
    ssize_t sent = send(connection, bytes, length, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return 0;
    if (sent > 0) bytes += sent, length -= sent;
  }
  return 1;
}

struct answer send_message(struct message *message, const void *body, size_t length) {
  struct answer answer = {0, 0};
  fprintf(message->line, ",\"length\":%zu}\n", length);
  fclose(message->line);
  int error = errno, failed, connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  while ((failed = connect(connection, (struct sockaddr *)&address, sizeof address)) && errno == EINTR) continue;
  if (!failed && send_all(connection, message->bytes, message->length) && send_all(connection, body, length))
    while (recv(connection, &answer, sizeof answer, MSG_WAITALL) < 0 && errno == EINTR) continue;
  close(connection);
  free(message->bytes);
  errno = error;
  return answer;
}
