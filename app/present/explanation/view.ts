import type { Explanation } from '../../model/results/explanation.ts';
import type { Form } from '../section.ts';

/** What the sections of an explanation are made from. */
export interface ExplanationView {
  explanation: Explanation;
  form: Form;
  /** Of the device that ran the case. */
  deviceName: string;
  /** Another variant, or the version before an edit. */
  before?: { name: string; explanation: Explanation };
}
