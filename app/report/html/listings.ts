import { timedOnSameHardware, sameHardwareDevices } from '../../analysis/compare/same-hardware.ts';
import type { FullRun } from '../../model/results/run.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { listingDifferences, LISTINGS_CAPTION } from '../../present/listings.ts';
import { markup, type Content } from '../markup.ts';
import { table, withParams } from './blocks.ts';

export const LISTING_STYLES = `
.listings summary { margin-top: 0.6rem; cursor: pointer }
.listings div { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 0.8rem }
.listings b { margin-top: 0.6rem }
.listings pre { max-height: 36rem; overflow: auto; font-size: 0.7rem; white-space: pre; tab-size: 2 }
@media print { .listings { display: none } }`;

/** For each card, both listings of the case in which its two APIs are farthest apart. */
export function apiListings(run: FullRun, workload: WorkloadInfo): Content {
  return sameHardwareDevices(run.races ? [] : run.devices).map((devices) => {
    const pair = timedOnSameHardware(run, workload, devices).at(0);
    const [opencl, cuda] = [pair?.opencl, pair?.cuda].map(
      (side) => run.results.find(({ index }) => index === side?.index)?.evidence.compiler,
    );
    if (!pair || !opencl?.listing || !cuda?.listing) return null;
    const caption = markup`<b>PTX side by side</b> For ${withParams(pair.name)}. ${LISTINGS_CAPTION}`;
    return markup`${table(listingDifferences([opencl, cuda]), 'figures', caption)}
      <details class="listings"><summary>Both listings</summary>
        <div><b>OpenCL</b><b>CUDA</b><pre>${opencl.listing.text}</pre><pre>${cuda.listing.text}</pre></div>
      </details>`;
  });
}
