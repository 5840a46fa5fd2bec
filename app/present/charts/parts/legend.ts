import type { Chart, LegendItem } from 'chart.js';
import type { Theme } from '../drawing.ts';
import { shortened } from './pen.ts';

const MAX_LABEL_CHARACTERS = 56;
const ROW = { height: 24, characters: 90 };
const SWATCH_CHARACTERS = 4;

/** The legend's options, and about the height that it takes. One series needs none. */
export function legendOf(title: string, series: { label: string }[], theme: Theme, display = series.length > 1) {
  const labels = series.map(({ label }) => shortened(label, ({ length }) => length <= MAX_LABEL_CHARACTERS));
  const characters = labels.reduce((sum, { length }) => sum + length + SWATCH_CHARACTERS, title.length);
  const entries = (chart: Chart): LegendItem[] =>
    labels.map((text, datasetIndex) => {
      const style = chart.getDatasetMeta(datasetIndex).controller.getStyle(0, false);
      const { backgroundColor, borderColor, borderWidth, pointStyle } = style as Record<string, never>;
      const swatch = { fillStyle: backgroundColor, strokeStyle: borderColor, lineWidth: borderWidth, pointStyle };
      return { text, datasetIndex, fontColor: theme.text, ...swatch };
    });
  const legend = {
    display,
    align: 'end' as const,
    onClick: () => undefined,
    labels: {
      usePointStyle: true,
      boxHeight: 8,
      boxWidth: 8,
      padding: 12,
      // The title is a first entry without a swatch: chart.js would give it a line of its own.
      generateLabels: (chart: Chart): LegendItem[] => [
        { text: title, fontColor: theme.muted, fillStyle: 'transparent', lineWidth: 0 },
        ...entries(chart),
      ],
    },
  };
  return { legend, legendHeight: display ? 10 + ROW.height * Math.ceil(characters / ROW.characters) : 0 };
}
