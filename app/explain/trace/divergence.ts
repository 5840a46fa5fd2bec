// Which branches split a warp, and which of them each idle work-item is waiting at.
import type { Site } from '../sites.ts';
import type { Request, Warp } from './warp.ts';

export interface Divergence {
  /** Sites of branches. */
  reached: Set<number>;
  divergent: Set<number>;
  /** The part of each request that is issued for work-items which a branch has left idle. */
  idle: { branch: number; request: Request; share: number }[];
}

/** A branch that let only so many of the work-items that reached it go on. */
interface Split {
  branch: number;
  from: number;
  to: number;
}

/** Work-items come back together innermost first. */
function rejoin(splits: Split[], lanes: number): void {
  while (splits.length > 0 && splits[splits.length - 1].from <= lanes) splits.pop();
  const last = splits.at(-1);
  if (last) last.to = Math.max(last.to, lanes);
}

/** Follows each work-item, so that early returns, breaks and calls need no rules of their own. */
export function divergenceOf({ requests, paths }: Warp, sites: Site[], width: number): Divergence {
  const reached = new Set(requests.flatMap(({ site }) => (sites[site].kind === 'branch' ? site : [])));
  const found: Divergence = { reached, divergent: new Set(), idle: [] };
  if (requests.every(({ lanes }) => lanes === paths.length)) return found;
  const done = new Set<Request>();
  for (const path of paths) {
    const splits: Split[] = [];
    const latest = new Map<number, Request>();
    let [active, lastBranch] = [paths.length, 0];
    for (const request of path) {
      const [site, { lanes }] = [sites[request.site], request];
      const start = site.kind === 'arm' ? latest.get(site.branch) : undefined;
      // Thinning may have dropped the branch that an arm belongs to.
      if (site.kind === 'arm' && start?.turn === request.low) {
        rejoin(splits, (active = start.lanes));
        lastBranch = site.branch;
        if (lanes < active) found.divergent.add(site.branch);
      }
      if (lanes > active) rejoin(splits, lanes);
      else if (lanes < active) splits.push({ branch: lastBranch, from: active, to: lanes });
      active = lanes;
      if (site.kind === 'branch') latest.set((lastBranch = request.site), request);
      if (splits.length === 0 || done.has(request)) continue;
      done.add(request);
      for (const { branch, from, to } of splits)
        if (branch) found.idle.push({ branch, request, share: (from - to) / width });
    }
  }
  return found;
}
