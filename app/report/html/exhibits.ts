import type { SimpleSection } from '../../model/workloads/study.ts';
import { markup, type Content } from '../markup.ts';
import { table } from './blocks.ts';
import { figure } from './figure.ts';

export function exhibitBlock({ title, caption, ...shown }: SimpleSection): Content {
  return 'chart' in shown
    ? figure(shown.chart, title, caption)
    : table(shown.table, 'figures', markup`<b>${title}</b> ${caption}`);
}
