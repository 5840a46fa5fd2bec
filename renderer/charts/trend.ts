import type { Chart, ChartConfiguration } from 'chart.js';
import { formatInstant, timeUnit } from '../../app/model/format.ts';
import type { TrendPoint } from '../../app/model/results/history.ts';
import { metricTitle } from '../../app/model/results/metrics.ts';
import { estimateOf, TIME_METRIC, type Estimate } from '../../app/model/results/result.ts';
import type { Metric } from '../../app/model/workloads/workload.ts';
import { axisStyle, describeEstimate, linearAxis, reachOf, type Drawing } from './drawing.ts';
import { intervalsPlugin } from './intervals.ts';
import { FONT_FAMILY, type Look } from './look.ts';

function scaled({ value, interval }: Estimate, factor: number): Estimate {
  return { value: value * factor, interval: interval && [interval[0] * factor, interval[1] * factor] };
}

/** A dashed line between two runs where the driver, the source or the options changed. */
function markChanges({ ctx, scales, chartArea }: Chart, points: TrendPoint[], look: Look): void {
  ctx.save();
  ctx.strokeStyle = ctx.fillStyle = look.warn;
  ctx.font = `550 11px ${FONT_FAMILY}`;
  ctx.textAlign = 'center';
  ctx.setLineDash([4, 3]);
  let writtenUpTo = -Infinity;
  points.forEach(({ changes }, at) => {
    if (changes.length === 0) return;
    const x = (scales.x.getPixelForValue(Math.max(0, at - 1)) + scales.x.getPixelForValue(at)) / 2;
    ctx.beginPath();
    ctx.moveTo(x, chartArea.top);
    ctx.lineTo(x, chartArea.bottom);
    ctx.stroke();
    const text = `new ${changes.join(', ')}`;
    const halfWidth = ctx.measureText(text).width / 2 + 4;
    if (x - halfWidth < writtenUpTo) return;
    ctx.fillText(text, x, chartArea.top - 6);
    writtenUpTo = x + halfWidth;
  });
  ctx.restore();
}

export function drawTrend(points: TrendPoint[], metric: Metric, look: Look): Drawing {
  const measured = points.map(({ result }) => estimateOf(result, metric));
  const { unit, perSecond } =
    metric.id === TIME_METRIC.id ? timeUnit(measured.find(Boolean)?.value ?? 1) : { unit: metric.unit, perSecond: 1 };
  const estimates = measured.map((estimate) => (estimate ? scaled(estimate, perSecond) : undefined));

  const isCrowded = points.length > 80;

  const config = (): ChartConfiguration<'line'> => ({
    type: 'line',
    data: {
      labels: points.map(({ startedAt }) => formatInstant(startedAt).split(' ')),
      datasets: [
        {
          data: estimates.map((estimate) => estimate?.value ?? null),
          borderColor: look.series(0),
          backgroundColor: look.series(0),
          borderWidth: 2,
          pointRadius: isCrowded ? 1.5 : 4,
          pointHitRadius: 8,
        },
      ],
    },
    options: {
      layout: { padding: { top: 20 } },
      scales: {
        x: {
          ...axisStyle('Run, oldest first', look, { grid: false }),
          offset: true,
          ticks: { color: look.muted, maxRotation: 0, autoSkipPadding: 20 },
        },
        y: {
          ...linearAxis(metricTitle({ label: metric.label, unit }), look),
          beginAtZero: true,
          suggestedMax: estimates.reduce((most, each) => Math.max(most, ...(each ? reachOf(each) : [])), 0),
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          callbacks: {
            title: ([{ dataIndex }]) => points[dataIndex].label || points[dataIndex].runId,
            label: ({ dataIndex }) => estimates[dataIndex] && describeEstimate(estimates[dataIndex], unit),
            footer: ([{ dataIndex }]) => `Driver ${points[dataIndex].driver}`,
          },
        },
      },
    },
    plugins: [
      intervalsPlugin({
        estimateAt: (_dataset, element) => estimates[element],
        colourOf: () => look.series(0) + (isCrowded ? '18' : ''),
      }),
      { id: 'changes', beforeDatasetsDraw: (chart) => markChanges(chart, points, look) },
    ],
  });
  return { height: 300, config, targetAt: (_dataset, element) => element };
}
