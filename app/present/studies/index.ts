import { isBuiltIn } from '../../analysis/findings/checking.ts';
import type { Run } from '../../model/results/run.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { accessStudy } from '../../workloads/access/study/study.ts';
import { addressSpacesStudy } from '../../workloads/address-spaces/study/study.ts';
import { offloadStudy } from '../../workloads/offload/study/study.ts';
import { peakStudy } from '../../workloads/peak/study/study.ts';
import { pipelineStudy } from '../../workloads/pipeline/study/study.ts';
import { apisStudy } from './apis.ts';
import { runtimesStudy } from './runtimes.ts';
import type { Exhibit, Study } from './study.ts';

const STUDIES = [accessStudy, offloadStudy, pipelineStudy, addressSpacesStudy, peakStudy, runtimesStudy, apisStudy];

/** A tuning has none: most of its cases were timed too briefly to compare. */
export function studiesOf(run: Run, { id }: WorkloadInfo): Study[] {
  return run.races ? [] : STUDIES.filter(({ workload }) => !workload || (workload === id && isBuiltIn(run, id)));
}

export function exhibitsOf(run: Run, workload: WorkloadInfo): Exhibit[] {
  return studiesOf(run, workload).flatMap((study) => study.exhibits(run, workload));
}
