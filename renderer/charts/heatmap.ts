import type { Chart, ChartConfiguration } from 'chart.js';
import { pointLabel } from '../../app/analysis/findings/warnings.ts';
import type { ChartData } from '../../app/model/chart.ts';
import { formatNumber } from '../../app/model/format.ts';
import { heatColour, heatTextColour } from '../../app/present/charts/palette.ts';
import { axisStyle, describeEstimate, type Drawing, type Range } from './drawing.ts';
import { FONT_FAMILY, type Look } from './look.ts';

const NARROWEST_LABELLED_CELL = 32;
const KEY = { width: 160, height: 10, room: 24 };

/** The colour scale, with its ends and its unit, above the cells. */
function drawKey({ ctx, chartArea }: Chart, data: ChartData, { least, most }: Range, look: Look): void {
  const y = KEY.room / 2;
  const right = chartArea.right - ctx.measureText(formatNumber(most)).width - 6;
  const left = right - KEY.width;
  const gradient = ctx.createLinearGradient(left, 0, right, 0);
  for (let stop = 0; stop <= 8; stop++) gradient.addColorStop(stop / 8, heatColour(stop / 8));
  ctx.fillStyle = gradient;
  ctx.fillRect(left, y - KEY.height / 2, KEY.width, KEY.height);
  ctx.fillStyle = look.muted;
  ctx.textAlign = 'right';
  ctx.fillText(formatNumber(most), chartArea.right, y);
  const scale = data.valueScale === 'log' ? ' · log scale' : '';
  ctx.fillText(`${data.valueTitle}${scale}     ${formatNumber(least)}`, left - 6, y);
}

export function drawHeatmap(data: ChartData, range: Range, look: Look): Drawing {
  const { categories, series } = data;
  const cells = series.flatMap(({ points }, row) => points.map((point) => ({ row, point })));
  const warp = data.valueScale === 'log' ? Math.log : (value: number) => value;
  const heatOf = (value: number): number =>
    range.most > range.least ? (warp(value) - warp(range.least)) / (warp(range.most) - warp(range.least)) : 0.5;
  // Stacked, the parts of a column's label fit without slanting.
  const columnLabels = categories.map(({ label }) => label.split(' · '));
  const rowLabels = series.map(({ label }) => label);
  const columnWidth = (chart: Chart): number => (chart.chartArea?.width ?? 0) / categories.length;
  const axis = (title: string, labels: (string | string[])[]) => ({
    ...axisStyle(title, look, { grid: false }),
    type: 'category' as const,
    // Cells are placed by position, since a category scale would merge equal labels.
    labels: labels.map((_, at) => String(at)),
    offset: true,
    border: { display: false },
    ticks: { color: look.text, autoSkip: false, callback: (at: string | number) => labels[Number(at)] },
  });

  function annotate(chart: Chart): void {
    const { ctx } = chart;
    ctx.save();
    ctx.font = `11.5px ${FONT_FAMILY}`;
    ctx.textBaseline = 'middle';
    drawKey(chart, data, range, look);
    ctx.textAlign = 'center';
    const labelled = columnWidth(chart) >= NARROWEST_LABELLED_CELL ? chart.getDatasetMeta(0).data : [];
    labelled.forEach((element, at) => {
      const { point } = cells[at];
      const { x, y, width, height } = element.getProps(['x', 'y', 'width', 'height']) as Record<string, number>;
      ctx.fillStyle = heatTextColour(heatOf(point.value));
      ctx.fillText(pointLabel(point), x + width / 2, y + height / 2 + 0.5, width - 4);
    });
    ctx.restore();
  }

  const config = (): ChartConfiguration<'matrix'> => ({
    type: 'matrix',
    data: {
      datasets: [
        {
          data: cells.map(({ row, point }) => ({ x: String(point.category), y: String(row) })),
          backgroundColor: cells.map(({ point }) => heatColour(heatOf(point.value))),
          borderRadius: 3,
          width: ({ chart }) => columnWidth(chart) - 2,
          height: ({ chart }) => (chart.chartArea?.height ?? 0) / series.length - 2,
        },
      ],
    },
    options: {
      layout: { padding: { top: KEY.room } },
      scales: {
        x: { ...axis(data.categoryTitle, columnLabels), position: 'top' },
        y: { ...axis(data.seriesTitle, rowLabels), reverse: false },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          callbacks: {
            title: ([{ dataIndex }]) =>
              `${series[cells[dataIndex].row].label} · ${categories[cells[dataIndex].point.category].label}`,
            label: ({ dataIndex }) => describeEstimate(cells[dataIndex].point, data.unit),
          },
        },
      },
    },
    plugins: [{ id: 'heat-labels', afterDatasetsDraw: (chart) => annotate(chart) }],
  });
  const rowHeight = Math.min(44, Math.max(20, 280 / series.length));
  return {
    height: Math.round(series.length * rowHeight) + KEY.room + 44 + 15 * columnLabels[0].length,
    config,
    targetAt: (_dataset, element) => cells[element].point.index,
  };
}
