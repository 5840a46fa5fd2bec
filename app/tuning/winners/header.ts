// A header for C99 and C++11. Users' text appears in it only as string literals and cleaned names, never in a comment.
import type { LaunchShape } from '../../model/results/result.ts';
import { columnsOf, declarationOf, fieldsOf, identifierFrom, stringLiteral, valuesOf, type Column } from './columns.ts';
import type { Entry, WinnerTable } from './table.ts';

const lines = (texts: string[], indent: string): string => texts.map((text) => `${indent}${text}\n`).join('');

function launchOf({ kernel, global, local, offset, sharedBytes = 0 }: LaunchShape): string {
  const sizes = (shape: number[] | null, rest = 1): string =>
    `{${[0, 1, 2].map((axis) => (shape ? (shape[axis] ?? rest) : 0)).join(', ')}}`;
  return `{${stringLiteral(kernel)}, ${global.length}, ${sizes(global)}, ${sizes(local)}, ${sizes(offset ?? null, 0)}, ${sharedBytes}},`;
}

function arraysOf({ options, launches }: Entry, at: number, name: string): string {
  const list = `static const char *const ${name}_options_${at}[] = {${[...options.map(stringLiteral), 'NULL'].join(', ')}};\n`;
  if (launches.length === 0) return list;
  return `${list}static const ${name}_launch ${name}_launches_${at}[] = {\n${lines(launches.map(launchOf), '  ')}};\n`;
}

function rowOf(entry: Entry, at: number, name: string, problem: Column[], variant: Column[]): string {
  const { device, options, preamble, launches, isOutline, seconds, checked, warnings, isProvisional } = entry;
  const values = [
    ...[device.name, device.id, device.api, device.driver].map(stringLiteral),
    ...problem.flatMap((column) => valuesOf(entry.problem, column)),
    ...variant.flatMap((column) => valuesOf(entry.variant, column)),
    stringLiteral(options.join(' ')),
    options.length,
    `${name}_options_${at}`,
    stringLiteral(preamble),
    launches.length,
    launches.length > 0 ? `${name}_launches_${at}` : 'NULL',
    Number(isOutline),
    seconds.toExponential(3),
    ...[checked, warnings.length > 0, isProvisional].map(Number),
  ];
  return `{${values.join(', ')}},`;
}

function lookUps(name: string, problem: Column[]): string {
  const parameters = ['const char *device', 'const char *api', ...problem.map(declarationOf)].join(', ');
  const whereItApplies = ({ field, isOptional }: Column, test: string): string =>
    isOptional ? `each->has_${field} && ${test}` : test;
  const numbers = problem.filter(({ type }) => type !== 'const char *');
  const skips = problem
    .filter((column) => !numbers.includes(column))
    .map((column) => {
      const { field } = column;
      return `if (${whereItApplies(column, `(!${field} || strcmp(each->${field}, ${field}) != 0)`)}) continue;`;
    });
  const gaps = numbers.map(
    ({ field, isOptional }) =>
      `${isOptional ? `if (each->has_${field}) ` : ''}gap += ${name}_gap((double)each->${field}, (double)${field});`,
  );
  const misses = numbers.map(
    (column) => `if (${whereItApplies(column, `each->${column.field} != ${column.field}`)}) return NULL;`,
  );
  return `/* From 0 to 1. It grows with the ratio of two sizes. */
static inline double ${name}_gap(double a, double b) {
  return a == b ? 0 : (a > b ? a - b : b - a) / ((a < 0 ? -a : a) + (b < 0 ? -b : b));
}

/* The device's winner whose numbers are nearest to these and whose other values are the same, or NULL.
   It was checked for its own problem alone, and its launch sizes are that problem's.
   device is the driver's name for it or Weir's id. api is "opencl", "cuda", or NULL for either. */
static inline const ${name}_winner *${name}_nearest(${parameters}) {
  const ${name}_winner *best = NULL;
  double least = 0;
  for (size_t at = 0; device && at < ${name}_count; at++) {
    const ${name}_winner *each = &${name}_table[at];
    double gap = 0;
    if (strcmp(each->device, device) != 0 && strcmp(each->device_id, device) != 0) continue;
    if (api && strcmp(each->api, api) != 0) continue;
${lines([...skips, ...gaps], '    ')}    if (best && gap >= least) continue;
    best = each;
    least = gap;
  }
  return best;
}

/* The device's winner for exactly this problem, or NULL. */
static inline const ${name}_winner *${name}_find(${parameters}) {
  const ${name}_winner *each = ${name}_nearest(${['device', 'api', ...problem.map(({ field }) => field)].join(', ')});
  if (!each) return NULL;
${lines(misses, '  ')}  return each;
}`;
}

/** Every name starts with one made of `stem`, so that a program can include several such headers. */
export function winnersHeader({ winners }: WinnerTable, stem: string): string {
  const cleaned = identifierFrom(stem);
  const name = /^[a-z]/i.test(cleaned) ? cleaned : identifierFrom(`winners_${cleaned}`);
  const [problem, variant] = (['problem', 'variant'] as const).map((part) =>
    columnsOf(
      winners.map((entry) => entry[part]),
      part[0],
    ),
  );
  return `/* Made by Weir: the winner of a tuning for each device and problem. */
#ifndef WEIR_WINNERS_${name}
#define WEIR_WINNERS_${name}

#include <stddef.h>
#include <string.h>

typedef struct {
  const char *kernel;
  unsigned dimensions;
  size_t global[3]; /* in work-items */
  size_t local[3];  /* zeros where the driver chose */
  size_t offset[3];
  size_t shared_bytes; /* CUDA's dynamic shared memory, or all __local arguments together */
} ${name}_launch;

/* p_ fields are the problem, and v_ fields are the variant that won. */
typedef struct {
  const char *device, *device_id, *api, *driver;
${lines([...problem, ...variant].flatMap(fieldsOf), '  ')}  const char *flags; /* the build options as one string */
  int option_count;
  const char *const *options;
  const char *preamble; /* #define lines that must go before the source */
  size_t launch_count;
  const ${name}_launch *launches;
  int is_outline; /* what was timed also loops, repeats, fills or copies: each shape of launch is listed once */
  double seconds;
  int is_checked;     /* its outputs were compared with something */
  int has_warnings;
  int is_provisional; /* no final has confirmed it */
} ${name}_winner;

${winners.map((entry, at) => arraysOf(entry, at, name)).join('')}
enum { ${name}_count = ${winners.length} };

static const ${name}_winner ${name}_table[${name}_count] = {
${lines(
  winners.map((entry, at) => rowOf(entry, at, name, problem, variant)),
  '  ',
)}};

${lookUps(name, problem)}

#endif
`;
}
