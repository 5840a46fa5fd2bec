// Every built-in function of OpenCL C 1.2 but printf, and those of images that CUDA lacks: 1-D images, arrays of
// images, and the queries of a format.
import { IMAGES } from './image-rows.ts';
import { CONVERSIONS, INTEGER, INTEGER_OPERATORS, SELECTIONS, SHUFFLES } from './integer-rows.ts';
import { LANGUAGE } from './language-rows.ts';
import { ATOMICS, COPIES, LOADS_AND_STORES, WORK_ITEMS } from './memory-rows.ts';
import { APPROXIMATE, COMMON, GEOMETRIC, MATH, REAL_OPERATORS, REAL_TESTS } from './real-rows.ts';
import { casesOf, type Case, type Row } from './row.ts';

export const FAMILIES: Record<string, Row[]> = {
  math: MATH,
  approximate: APPROXIMATE,
  common: COMMON,
  geometric: GEOMETRIC,
  integer: INTEGER,
  relational: [...REAL_TESTS, ...SELECTIONS],
  conversions: CONVERSIONS,
  loads: LOADS_AND_STORES,
  shuffles: SHUFFLES,
  copies: COPIES,
  atomics: ATOMICS,
  images: IMAGES,
  'work-items': WORK_ITEMS,
  operators: [...REAL_OPERATORS, ...INTEGER_OPERATORS],
  language: LANGUAGE,
};

export const allCases = (families = Object.keys(FAMILIES)): Case[] =>
  families.flatMap((family) => casesOf(family, FAMILIES[family]));
