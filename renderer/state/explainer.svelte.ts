import * as z from 'zod';
import { messageOf } from '../../app/model/errors.ts';
import { MODEL_IDS, type Explanation } from '../../app/model/results/explanation.ts';
import type { Result } from '../../app/model/results/result.ts';
import type { Run } from '../../app/model/results/run.ts';
import { foremostAccess } from '../../app/present/explanation/accesses.ts';
import { OLD_VERSION, rivalsOf, type Rival } from '../../app/present/explanation/rivals.ts';
import type { ExplanationView } from '../../app/present/explanation/view.ts';
import { call } from './bridge.ts';
import { recall, remember } from './remembered.ts';
import { attempt } from './toasts.svelte.ts';

const STORAGE_KEY = 'explanation-model';
const modelChoiceSchema = z.enum(['own', ...MODEL_IDS]);
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

export interface Subject {
  run: Run;
  result: Result;
}

const usualModel = (): ModelChoice => recall(STORAGE_KEY, modelChoiceSchema) ?? 'own';

const isOfModel = ({ model }: Explanation, choice: ModelChoice): boolean =>
  choice === 'own' ? model.isOwn : model.id === choice;

/** Asks why a case takes its time, and keeps the answer and what the reader has chosen in it. */
export class Explainer {
  /** The one that was asked last, which the menu's Cancel means. */
  static latest?: Explainer;

  subject = $state.raw<Subject>();
  explanation = $state.raw<Explanation>();
  before = $state.raw<ExplanationView['before']>();
  isBusy = $state(false);
  /** What it is doing, where no kept explanation would do. */
  progress = $state.raw<{ task: string; step: string }>();
  error = $state<string>();
  /** The index of the access that is drawn. */
  access = $state<number>();
  /** How often the reader has chosen one of this explanation's accesses. */
  choices = $state(0);
  #model = $state<ModelChoice>();
  #rivalId = $state(OLD_VERSION);
  /** Names the question under way. The answer to any other is dropped. */
  #ticket = '';

  readonly rivals: Rival[] = $derived(this.subject ? rivalsOf(this.subject.run, this.subject.result) : []);
  readonly rival = $derived(this.rivals.find(({ id }) => id === this.#rivalId));

  /** Until the reader chooses, a kept explanation is shown whatever its model: an imported case can get no other. */
  get model(): ModelChoice {
    const kept = this.explanation?.model;
    return this.#model ?? (kept && !kept.isOwn ? kept.id : kept ? 'own' : usualModel());
  }

  chooseModel(model: ModelChoice): void {
    this.#model = model;
    remember(STORAGE_KEY, model);
    if (this.subject) void this.explain(this.subject);
  }

  choose(access: number | undefined): void {
    if (access !== undefined) [this.access, this.choices] = [access, this.choices + 1];
  }

  chooseRival(id: string): void {
    this.#rivalId = id;
    // Otherwise its turn comes after the case's own.
    if (this.explanation) void this.#inTurn((ticket) => this.#explainRival(ticket));
  }

  /** Takes the explanation that the case has kept, if that is of the chosen model. */
  explain(subject: Subject): Promise<void> {
    const { run, result } = subject;
    [this.subject, this.explanation, this.choices] = [subject, undefined, 0];
    return this.#inTurn(async (ticket) => {
      const place = { run: run.id, index: result.index };
      const kept = (await call('evidence', place)).explanation;
      const explanation =
        kept && (!this.#model || isOfModel(kept, this.#model))
          ? kept
          : await this.#ask(ticket, 'Explaining', place, this.model);
      if (ticket !== this.#ticket) return;
      [this.explanation, this.access] = [explanation, explanation && foremostAccess(explanation)];
      await this.#explainRival(ticket);
    });
  }

  /** Where only the rival was awaited, the case is then set against nothing. */
  stop(): void {
    if (this.isBusy && this.explanation) this.#rivalId = '';
    this.cancel();
  }

  cancel(): void {
    const ticket = this.#ticket;
    if (this.progress) void attempt(() => call('cancelExplanation', ticket));
    [this.#ticket, this.isBusy, this.progress] = ['', false, undefined];
  }

  /** Forgets the case for a new text's. The reader's choices stay, but an edit is set against its predecessor. */
  clear(): void {
    this.cancel();
    if (!this.rival) this.#rivalId = OLD_VERSION;
    [this.subject, this.explanation] = [undefined, undefined];
  }

  async #explainRival(ticket: string): Promise<void> {
    const { rival, explanation } = this;
    if (!rival || !explanation) return;
    const { name, run, index } = rival;
    const kept = (await call('evidence', { run, index })).explanation;
    const { id } = explanation.model;
    const own = kept?.model.id === id ? kept : await this.#ask(ticket, `Explaining ${name}`, { run, index }, id);
    if (own && ticket === this.#ticket) this.before = { name, explanation: own };
  }

  async #ask(
    ticket: string,
    task: string,
    place: { run: string; index: number },
    model: ModelChoice,
  ): Promise<Explanation | undefined> {
    if (ticket !== this.#ticket) return undefined;
    this.progress = { task, step: '' };
    const stopListening = window.weir.onNotice((notice) => {
      if (notice.type === 'explaining' && notice.ticket === ticket && ticket === this.#ticket)
        this.progress = { task, step: notice.step };
    });
    return call('explain', { ticket, ...place, model: model === 'own' ? undefined : model }).finally(stopListening);
  }

  /** A new question cancels the one before it. */
  async #inTurn(work: (ticket: string) => Promise<void>): Promise<void> {
    this.cancel();
    const ticket = (this.#ticket = crypto.randomUUID());
    [Explainer.latest, this.isBusy, this.before, this.error] = [this, true, undefined, undefined];
    const error = await work(ticket).then(() => undefined, messageOf);
    if (ticket === this.#ticket) [this.isBusy, this.progress, this.error] = [false, undefined, error];
  }
}
