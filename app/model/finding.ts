/** A sentence about a run that rests on verdicts. */
export interface Finding {
  kind: 'best' | 'effect' | 'no-effect' | 'unclear' | 'caution';
  workload: string;
  deviceId: string | null;
  text: string;
}
