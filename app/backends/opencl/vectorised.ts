// Whether a CPU kernel's hot floating-point arithmetic runs in vector instructions. The deepest loops count as hot.
import { cached } from '../../model/lists.ts';
import { reachedFrom, regionOf, type Block, type Region } from './control-flow.ts';
import { arithmeticIn, calledBy, type Arithmetic, type Routine } from './machine-code.ts';

/** A function of the system's maths library, whose code is not in the kernel's. Its vector forms have a prefix. */
const LIBRARY_MATHS = /^(_ZGV\w+_)?(?:a?(?:sin|cos|tan)h?|sincos|atan2|exp\w*|log\w*|pow|cbrt|erfc?|fmod|hypot)f?@plt$/;
/** In vector code, fast maths turns these into estimates. */
const ESTIMATED = /div|sqrt/;

/** A region with arithmetic of its own. */
interface Site {
  region: Region;
  parent: Region | null;
  depth: number;
  work: Arithmetic[];
}

const isMostlyVector = (work: Arithmetic[]): boolean =>
  2 * work.filter(({ isVector }) => isVector).length >= work.length;

/** Whether `vector` has in vector form every operation that `scalar` has. */
function isTwin(scalar: Arithmetic[], vector: Arithmetic[]): boolean {
  const operations = new Set(vector.filter(({ isVector }) => isVector).map(({ operation }) => operation));
  return operations.size > 0 && scalar.every(({ operation }) => operations.has(operation) || ESTIMATED.test(operation));
}

/** Of a region, what runs only where one of its loops does not. */
function alternativesTo(loop: Region, parent: Region): Block[] {
  const [head] = loop.heads;
  const [before, after] = [reachedFrom(head, 'previous', parent), reachedFrom(head, 'next', parent)];
  return [...parent.blocks].filter((block) => !before.has(block) && !after.has(block));
}

/** `routines` are the kernel and what it calls. Undefined where they have no floating-point arithmetic. */
export function isVectorised(routines: Routine[]): boolean | undefined {
  const ofCallees = new Map<string, Arithmetic[]>();
  const codeOf = (name: string): string[] => routines.find((routine) => routine.name === name)?.instructions ?? [];
  const ownWork = (name: string): Arithmetic[] => {
    const maths = LIBRARY_MATHS.exec(name);
    if (maths) return [{ instruction: name, operation: 'call', isVector: maths.at(1) !== undefined }];
    return arithmeticIn(codeOf(name));
  };
  const workOfCall = (callee: string): Arithmetic[] => {
    const reached = new Set([callee]);
    for (const name of reached) for (const called of calledBy(codeOf(name))) reached.add(called);
    return [...reached].flatMap(ownWork);
  };
  const workOf = ({ instructions }: Block): Arithmetic[] => [
    ...arithmeticIn(instructions),
    ...[...new Set(calledBy(instructions))].flatMap((name) => cached(ofCallees, name, () => workOfCall(name))),
  ];
  const sitesIn = (region: Region, parent: Region | null, depth: number): Site[] => {
    const own = [...region.blocks].filter((block) => !region.loops.some(({ blocks }) => blocks.has(block)));
    const [work, inner] = [own.flatMap(workOf), region.loops.flatMap((loop) => sitesIn(loop, region, depth + 1))];
    return work.length > 0 ? [{ region, parent, depth, work }, ...inner] : inner;
  };

  const sites = sitesIn(regionOf(routines[0].instructions), null, 0);
  if (sites.length === 0) return undefined;
  const deepest = Math.max(...sites.map(({ depth }) => depth));
  const hot = sites.filter(({ depth }) => depth === deepest);
  const vector = hot.filter(({ work }) => isMostlyVector(work));
  // A scalar loop may be a vector loop's remainder, or the fallback of vector code that was unrolled whole.
  const isStandIn = ({ region, parent, work }: Site): boolean =>
    vector.some((site) => isTwin(work, site.work)) ||
    (parent !== null && isTwin(work, alternativesTo(region, parent).flatMap(workOf)));
  return hot.every((site) => vector.includes(site) || isStandIn(site));
}
