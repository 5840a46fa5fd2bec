// Reports each build before it starts, while the headers that it reads are sure to be there.
#include "layer.h"

#include <unistd.h>

struct function {
  struct function *next;
  char *name;
  struct answer answer;
};
struct build {
  uint64_t id;
  /** Kept because many programs make a new kernel object for each launch. */
  struct function *_Atomic functions;
};

static const char *origin_of(handle program) {
  enum kind kind = recall(program).kind;
  return kind == SOURCE ? "source" : kind == BINARY ? "binary" : kind == BUILT_IN ? "built-in" : "il";
}

static void begin_build(struct message *message, const char *kind, const char *options) {
  begin_message(message, kind);
  add_bytes(message, "options", options, options ? strlen(options) : 0);
  add_text(message, "folder", getcwd(NULL, 0));
}

static void note_build(handle program, enum kind kind, uint64_t id) {
  struct build *build = calloc(1, sizeof *build);
  if (build) build->id = id;
  remember(program, kind, build);
}

static void report_compilation(handle program, const char *options, uint32_t count, const handle *headers,
                               const char **names) {
  enum kind kind = recall(program).kind;
  struct message message;
  begin_build(&message, "compilation", options);
  fprintf(message.line, ",\"origin\":\"%s\",\"headers\":[", origin_of(program));
  for (uint32_t at = 0; headers && names && at < count; at++) {
    fprintf(message.line, "%s{\"index\":%u", at ? "," : "", at);
    add_bytes(&message, "name", names[at], names[at] ? strlen(names[at]) : 0);
    int has_source = recall(headers[at]).kind == SOURCE;
    add_text(&message, "text", has_source ? TEXT(GetProgramInfo, headers[at], CL_PROGRAM_SOURCE) : NULL);
    fputc('}', message.line);
  }
  fputc(']', message.line);
  char *source = kind == SOURCE ? TEXT(GetProgramInfo, program, CL_PROGRAM_SOURCE) : NULL;
  note_build(program, kind, send_message(&message, source, source ? strlen(source) : 0).id);
  free(source);
}

static uint64_t build_id(handle program) {
  struct object object = recall(program);
  int is_program = object.kind >= SOURCE && object.kind <= BUILT_IN;
  // A compiled object or a library may be linked as it was loaded.
  if (!is_program || !object.record) report_compilation(program, NULL, 0, NULL, NULL);
  struct build *build = recall(program).record;
  return build ? build->id : 0;
}

static void count_build(uint64_t start) {
  counters[BUILDS].count++;
  counters[BUILDS].nanoseconds += now() - start;
}

static int build(handle program, word count, word devices, const char *options, word notify, word data) {
  struct object before = recall(program);
  report_compilation(program, options, 0, NULL, NULL);
  uint64_t start = now();
  int status = CL(BuildProgram, program, count, devices, options, notify, data);
  count_build(start);
  // A driver refuses to build again while there are kernels, which then stay as they were.
  if (status) remember(program, before.kind, before.record);
  return status;
}

static int compile(handle program, word count, word devices, const char *options, uint32_t header_count,
                   const handle *headers, const char **names, word notify, word data) {
  report_compilation(program, options, header_count, headers, names);
  uint64_t start = now();
  int status = CL(CompileProgram, program, count, devices, options, header_count, headers, names, notify, data);
  count_build(start);
  return status;
}

static handle link_programs(handle context, word count, word devices, const char *options, uint32_t input_count,
                            const handle *inputs, word notify, word data, int *status) {
  uint64_t start = now();
  handle program = CL(LinkProgram, context, count, devices, options, input_count, inputs, notify, data, status);
  count_build(start);
  if (!program) return NULL;
  struct message message;
  begin_build(&message, "link", options);
  fputs(",\"inputs\":[", message.line);
  for (uint32_t at = 0; at < input_count; at++) fprintf(message.line, at ? ",%zu" : "%zu", (size_t)build_id(inputs[at]));
  fputc(']', message.line);
  note_build(program, BINARY, send_message(&message, NULL, 0).id);
  return program;
}

struct answer function_of(handle kernel) {
  handle program = (handle)NUMBER(GetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  char *name = TEXT(GetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  struct build *build = program && name && build_id(program) ? recall(program).record : NULL;
  struct function *function = build ? build->functions : NULL;
  while (function && strcmp(function->name, name)) function = function->next;
  if (build && !function && (function = malloc(sizeof *function))) {
    struct message message;
    begin_message(&message, "kernel");
    fprintf(message.line, ",\"build\":%zu", (size_t)build->id);
    add_bytes(&message, "name", name, strlen(name));
    // If two threads add at once, one entry is lost and Weir is asked again.
    *function = (struct function){build->functions, strdup(name), send_message(&message, NULL, 0)};
    build->functions = function;
  }
  free(name);
  return function ? function->answer : (struct answer){0, 0};
}

hooks program_hooks = {[clBuildProgram] = build, [clCompileProgram] = compile, [clLinkProgram] = link_programs};
