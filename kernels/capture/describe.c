// Tells Weir a launch's sizes and arguments, in the driver's own numbers.
#include "layer.h"

static void describe_image(struct message *message, handle image, size_t type, struct array *array) {
  size_t height = NUMBER(GetImageInfo, image, CL_IMAGE_HEIGHT), depth = NUMBER(GetImageInfo, image, CL_IMAGE_DEPTH);
  size_t layers = NUMBER(GetImageInfo, image, CL_IMAGE_ARRAY_SIZE), *region = array->region;
  uint64_t format = NUMBER(GetImageInfo, image, CL_IMAGE_FORMAT);
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) height = layers;
  else if (layers > depth) depth = layers;
  region[0] = NUMBER(GetImageInfo, image, CL_IMAGE_WIDTH);
  region[1] = height ? height : 1;
  region[2] = depth ? depth : 1;
  array->is_image = 1;
  array->bytes = region[0] * region[1] * region[2] * NUMBER(GetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
  fprintf(message->line, "\"image\",\"type\":%zu,\"order\":%u,\"channel\":%u,\"memory\":\"%p\"", type, (uint32_t)format,
          (uint32_t)(format >> 32), image);
  add_sizes(message, "region", region, 3);
}

static void describe_memory(struct message *message, struct array *array) {
  handle memory = array->memory;
  size_t type = NUMBER(GetMemObjectInfo, memory, CL_MEM_TYPE);
  if (type == CL_MEM_OBJECT_BUFFER) {
    handle parent = (handle)NUMBER(GetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT);
    array->bytes = NUMBER(GetMemObjectInfo, memory, CL_MEM_SIZE);
    fprintf(message->line, "\"buffer\",\"memory\":\"%p\",\"offset\":%zu", parent ? parent : memory,
            (size_t)NUMBER(GetMemObjectInfo, memory, CL_MEM_OFFSET));
  } else describe_image(message, memory, type, array);
  fprintf(message->line, ",\"size\":%zu", array->bytes);
}

static void describe_sampler(struct message *message, handle sampler) {
  fprintf(message->line, "\"sampler\",\"normalized\":%u,\"addressing\":%u,\"filter\":%u",
          (uint32_t)NUMBER(GetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS),
          (uint32_t)NUMBER(GetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE),
          (uint32_t)NUMBER(GetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE));
}

int offer_launch(const struct launch *launch, const struct kernel *kernel, struct array *arrays, uint32_t *count) {
  handle device = (handle)NUMBER(GetCommandQueueInfo, launch->queue, CL_QUEUE_DEVICE);
  if (!device) return 0;
  struct message message;
  begin_message(&message, "launch");
  fprintf(message.line, ",\"kernel\":%zu,\"usesSvm\":%d", (size_t)kernel->function.id, kernel->uses_svm);
  add_text(&message, "device", TEXT(GetDeviceInfo, device, CL_DEVICE_NAME));
  add_text(&message, "version", TEXT(GetDeviceInfo, device, CL_DEVICE_VERSION));
  add_text(&message, "extensions", TEXT(GetDeviceInfo, device, CL_DEVICE_EXTENSIONS));
  add_sizes(&message, "global", launch->global, launch->rank);
  add_sizes(&message, "local", launch->local, launch->rank);
  add_sizes(&message, "offset", launch->offset, launch->rank);
  fputs(",\"args\":[", message.line);
  for (uint32_t at = 0; at < kernel->count; at++) {
    const struct argument *argument = &kernel->args[at];
    handle object = argument->kind == BYTES && argument->size == sizeof object ? *(handle *)argument->bytes : NULL;
    enum kind kind = recall(object).kind;
    fputs(at ? ",{\"kind\":" : "{\"kind\":", message.line);
    if (kind == MEMORY) {
      arrays[*count] = (struct array){.memory = object, .argument = at};
      describe_memory(&message, &arrays[(*count)++]);
    } else if (kind == SAMPLER) describe_sampler(&message, object);
    else if (argument->kind == LOCAL) fprintf(message.line, "\"empty\",\"size\":%zu", argument->size);
    else if (argument->kind != BYTES) fputs(argument->kind == SVM ? "\"svm\"" : "\"unknown\"", message.line);
    else fputs("\"value\"", message.line), add_bytes(&message, "bytes", argument->bytes, argument->size);
    fputc('}', message.line);
  }
  fputc(']', message.line);
  return send_message(&message, NULL, 0).id != 0;
}
