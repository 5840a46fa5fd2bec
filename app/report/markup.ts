import { printable } from './printable.ts';

/** HTML or SVG that is safe to emit as it is. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'string') return escapeHtml(content);
  // Numbers are counts or coordinates, where a tenth of a pixel is plenty.
  if (typeof content === 'number') return String(Math.round(content * 10) / 10);
  return content ? content.map(render).join('') : '';
}

/** A template that escapes whatever is put into it, so forgetting to is not possible. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part.replace(/\n\s*/g, '\n') + render(contents[at])).join(''));
}
