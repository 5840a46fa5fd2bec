import { dirname } from 'node:path';
import { NAMED_TYPES, type VectorType } from '../../arrays/elements.ts';
import { dataFileKeys, type DataFileKeys } from '../../arrays/files/keys.ts';
import { Formula, type Expression } from '../../expression/formula.ts';
import type { Scope } from '../../expression/index.ts';
import { describeUnknown } from '../../model/errors.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import { asList, cached } from '../../model/lists.ts';
import { pathIn } from '../../system/written-paths.ts';
import type { DataFile } from './data-files.ts';
import type { ExperimentDocument } from './document.ts';
import type { Path } from './schema-issues.ts';

/** NumPy's names, which people type from habit. */
const NUMPY_TYPES = new Map(
  Object.entries({ float32: 'float', float64: 'double', int32: 'int', uint32: 'uint', int64: 'long', uint64: 'ulong' }),
);

/** Turns the entries of a document into formulas, types and paths. */
export class SpecReader {
  readonly document: ExperimentDocument;
  private readonly formulas = new Map<string, Formula>();

  constructor(document: ExperimentDocument) {
    this.document = document;
  }

  place(path: Path, isKey = false): Place {
    return this.document.placeOf(path, isKey);
  }

  formula(given: Expression, path: Path): Formula {
    return cached(this.formulas, JSON.stringify([given, path]), () => new Formula(given, this.place(path)));
  }

  counts(given: Expression | Expression[], path: Path, scope: Scope, least = 1): number[] {
    const counts = asList(given).flatMap((item, at) => this.formula(item, [...path, at]).counts(scope, least));
    if (counts.length === 0) throw mistake(this.place(path), `${path.at(-1)} is empty. Give at least one size.`);
    return counts;
  }

  /** Text that may be the name of a value, or hold `${expr}`. */
  text(given: string, path: Path, scope: Scope, floats: ReadonlySet<string> = new Set()): string {
    const named = scope.get(given);
    if (typeof named === 'string') return named;
    return given.replace(/\$\{([^}]*)\}/g, (_, text: string) => this.formula(text, path).format({ scope, floats }));
  }

  type(given: string, path: Path, scope: Scope): VectorType {
    const name = this.text(given, path, scope).replace(/^unsigned /, 'u');
    // float1 is what `float${width}` gives.
    const type = NAMED_TYPES.get(NUMPY_TYPES.get(name) ?? name.replace(/(?<=[a-z])1$/, ''));
    if (type) return type;
    const hint = describeUnknown('type', name, [...NAMED_TYPES.keys()]);
    throw mistake(this.place(path), `${hint} Use OpenCL's names, such as float, uchar4 or double2.`);
  }

  /** Files written on Windows have backslashes. */
  path(given: string): string {
    return pathIn(dirname(this.document.file), given);
  }

  dataFile(spec: DataFileKeys, parent: Path, scope: Scope): DataFile | undefined {
    const { file, ...keys } = dataFileKeys.parse(spec);
    if (file === undefined) return undefined;
    const path = [...parent, 'file'];
    keys.array &&= this.text(keys.array, [...parent, 'array'], scope);
    return {
      path: this.path(this.text(file, path, scope)),
      name: String(parent.at(-1)),
      keys,
      place: this.place(path),
    };
  }
}
