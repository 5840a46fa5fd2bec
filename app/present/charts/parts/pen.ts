import type { Chart, Plugin } from 'chart.js';
import type { Theme } from '../drawing.ts';

/** The part of a canvas's 2-D context that plugins may use, because reports can record it as SVG. */
export interface Pen {
  fillStyle: string;
  strokeStyle: string;
  globalAlpha: number;
  lineWidth: number;
  lineCap: string;
  font: string;
  textAlign: string;
  textBaseline: string;
  imageSmoothingEnabled: boolean;
  save(): void;
  restore(): void;
  /** With `rotate`, for text alone. */
  translate(x: number, y: number): void;
  rotate(angle: number): void;
  setLineDash(dashes: number[]): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  stroke(): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  fillText(text: string, x: number, y: number, maxWidth?: number): void;
  measureText(text: string): { width: number };
  drawImage(picture: unknown, x: number, y: number, width: number, height: number): void;
}

export type Spot = [x: number, y: number];

export const penOf = ({ ctx }: { ctx: unknown }): Pen => ctx as Pen;

/** A plugin that paints under or over the data. The pen starts with small text in the theme's colour. */
export function layer(place: 'under' | 'over', theme: Theme, paint: (pen: Pen, chart: Chart) => void): Plugin {
  return {
    id: 'layer',
    [place === 'under' ? 'beforeDatasetsDraw' : 'afterDatasetsDraw'](chart: Chart) {
      const pen = penOf(chart);
      pen.save();
      pen.fillStyle = pen.strokeStyle = theme.text;
      pen.font = `11px ${theme.font}`;
      pen.textAlign = 'left';
      pen.textBaseline = 'middle';
      paint(pen, chart);
      pen.restore();
    },
  };
}

/** A plugin that makes the data translucent. A report's colours are variables, which cannot be given an alpha. */
export function fade(opacity: number): Plugin {
  return {
    id: 'fade',
    beforeDatasetDraw: (chart) => void (penOf(chart).globalAlpha = opacity),
    afterDatasetDraw: (chart) => void (penOf(chart).globalAlpha = 1),
  };
}

export function strokeLines(pen: Pen, lines: [Spot, Spot][]): void {
  pen.beginPath();
  for (const [from, to] of lines) {
    pen.moveTo(...from);
    pen.lineTo(...to);
  }
  pen.stroke();
}

/** Shortened in the middle, since labels that share a start differ at the end. */
export function shortened(label: string, fits: (text: string) => boolean): string {
  const characters = [...label];
  let text = label;
  for (let half = Math.min(60, characters.length >> 1); half > 1 && !fits(text); half--) {
    text = [...characters.slice(0, half - 1), '…', ...characters.slice(-half)].join('');
  }
  return text;
}

/** About the room that the longest of these labels needs. */
export function roomFor(labels: string[]): number {
  return 12 + 7 * labels.reduce((most, { length }) => Math.max(most, length), 0);
}

/** A dashed line from the top of the plot to its bottom. */
export function strokeMark(pen: Pen, { chartArea }: Chart, x: number): void {
  const [top, bottom] = [chartArea.top, chartArea.bottom].map((y): Spot => [x, y]);
  pen.setLineDash([4, 3]);
  strokeLines(pen, [[top, bottom]]);
}
