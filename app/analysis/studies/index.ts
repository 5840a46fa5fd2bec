import type { Run } from '../../model/run.ts';
import type { WorkloadInfo } from '../../model/workload.ts';
import { isBuiltIn } from '../checking.ts';
import { accessStudy } from './access.ts';
import { addressSpacesStudy } from './address-spaces.ts';
import { apisStudy } from './apis.ts';
import { offloadStudy } from './offload.ts';
import { peakStudy } from './peak.ts';
import { pipelineStudy } from './pipeline.ts';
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
